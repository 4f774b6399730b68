package dev.sameworld.cli.saves;

import dev.sameworld.cli.terminal.Terminal;
import dev.sameworld.server.internal.store.Access;
import dev.sameworld.server.internal.store.Location;
import dev.sameworld.server.internal.store.SqlStore;
import java.util.List;
import java.util.Locale;
import picocli.CommandLine.Command;

@Command(name = "list", description = "Lists the saved rooms.")
final class ListRooms extends SaveCommand {
    private static final String COLUMNS = "%10s %12s %10s  %s";

    ListRooms(Terminal terminal) {
        super(terminal);
    }

    @Override
    void run(Location location) {
        try (SqlStore store = location.open(Access.READ)) {
            List<SqlStore.Summary> all = store.summaries();
            terminal.print(String.format(Locale.ROOT, COLUMNS, "ROWS", "BYTES", "REVISION", "ROOM"));
            all.forEach(each -> terminal.print(
                    String.format(Locale.ROOT, COLUMNS, each.rows(), each.bytes(), each.revision(), each.room())));
        }
    }
}
