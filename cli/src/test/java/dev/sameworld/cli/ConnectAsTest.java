package dev.sameworld.cli;

import static dev.sameworld.cli.Run.lines;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sameworld.Tx;
import dev.sameworld.server.Server;
import dev.sameworld.server.ServerBuilder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

class ConnectAsTest extends ServedWorkshop {
    @TempDir
    Path saves;

    @Override
    ServerBuilder serving() {
        return Server.of(workshop.game.toBuilder().saved().build()).data(saves);
    }

    @Test
    void sameNameComesBackAsTheSamePlayer() {
        Run first = connect(lines("{'send': 'Rename', 'args': {'text': 'Ann'}}"), "--as", "ann");
        Run again = connect(lines(), "--as", "ann");

        assertThat(again.quoted()).startsWith(first.out().get(0)).contains("entity 4 has Name {'text': 'Ann'}");
    }

    @Test
    void componentThatOneVisitSetsIsUnsetByTheNext() {
        assertThat(connect(lines("{'send': 'Ignite'}"), "--json", "--as", "ann").afterReady())
                .startsWith("{'entity': 4, 'set': {'Burning': {}}}");
        assertThat(connect(lines("{'send': 'Douse'}"), "--json", "--as", "ann").afterReady())
                .startsWith("{'entity': 4, 'unset': ['Burning']}");
    }

    @Test
    void guestWithNoNameLeavesAndKeepsNothing() throws IOException {
        send();

        awaitEveryoneGone();
        assertThat(room.submit(Tx::players).join()).isEmpty();
        assertThat(files()).isEmpty();
    }

    @Test
    void anyNameGetsAFileOfItsOwnInTheStateFolder() throws IOException {
        List<String> names = List.of("ann", "Ann", "../../../../x", "", "名前", "太郎", "@a", "n".repeat(500));

        assertThat(names.stream()
                        .map(name -> connect(lines(), "--as", name).out().get(0)))
                .doesNotHaveDuplicates();
        assertThat(files()).hasSameSizeAs(names);
        assertThat(files().stream().map(Path::getParent).distinct()).hasSize(1);
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void onlyItsOwnerMayReadTheFile() throws IOException {
        connect(lines(), "--as", "ann");

        assertThat(Files.getPosixFilePermissions(files().get(0)))
                .isEqualTo(PosixFilePermissions.fromString("rw-------"));
    }

    @Test
    void anotherPortSharesTheCredential() throws IOException {
        connect(lines(), "--as", "ann");
        String credential = Files.readString(files().get(0));

        try (Server other = Server.of(workshop.game).port(0).start()) {
            Map<String, String> environment = Map.of("XDG_STATE_HOME", state.toString());
            Run run = Run.of(lines(), environment, "connect", other.url(workshop.game, "shed"), "--as", "ann");
            assertThat(run.status()).isZero();
        }

        assertThat(files()).hasSize(1);
        assertThat(files().get(0)).hasContent(credential);
    }

    @Test
    void stateFolderDefaultsToTheOneAtHome() {
        Run.of(lines(), Map.of("HOME", state.toString()), "connect", url, "--as", "ann");

        assertThat(state.resolve(".local/state/sameworld")).isNotEmptyDirectory();
    }

    @Test
    void damagedFileIsNamedAndLeftAlone() throws IOException {
        connect(lines(), "--as", "ann");
        Path file = Files.writeString(files().get(0), "oops");

        Run run = connect(lines(), "--as", "ann");

        assertThat(run.err()).singleElement().asString().contains(file.toString(), "delete it");
        assertThat(run.status()).isOne();
        assertThat(file).hasContent("oops");
    }

    private List<Path> files() throws IOException {
        try (Stream<Path> all = Files.walk(state)) {
            return all.filter(Files::isRegularFile).toList();
        }
    }
}
