package dev.sameworld.cli.saves;

import dev.sameworld.server.ServerBuilder;
import dev.sameworld.server.internal.store.Location;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** The options that say where saves are. */
public final class StoreOptions {
    @Spec(Spec.Target.MIXEE)
    CommandSpec spec = CommandSpec.create();

    @Option(names = "--data", paramLabel = "DIR", description = "The folder of the saves (default: ./data).")
    @Nullable
    String data;

    @Option(
            names = "--database",
            paramLabel = "URL",
            description = "Or their database: jdbc:postgresql://HOST/NAME?user=USER")
    @Nullable
    String database;

    public boolean given() {
        return data != null || database != null;
    }

    public ServerBuilder applyTo(ServerBuilder server) {
        try {
            return database == null ? server.data(folder()) : server.database(url(database));
        } catch (IllegalArgumentException e) {
            throw misuse(e);
        }
    }

    public Location location() {
        try {
            return database == null ? Location.ofFolder(folder()) : Location.ofUrl(url(database));
        } catch (IllegalArgumentException e) {
            throw misuse(e);
        }
    }

    /** Checks the options, and names something in the saves' folder: with a database, the default one. */
    public Path besideSaves(String name) {
        location();
        return folder().resolve(name);
    }

    private Path folder() {
        if (data != null && (data.isBlank() || data.startsWith("jdbc:") || data.contains("://"))) {
            throw new IllegalArgumentException("--data takes a folder, and a URL goes with --database");
        }
        return Path.of(data == null ? "data" : data);
    }

    private String url(String given) {
        if (data != null) {
            throw new IllegalArgumentException("give --data or --database, not both");
        }
        return given;
    }

    private ParameterException misuse(IllegalArgumentException problem) {
        return new ParameterException(spec.commandLine(), problem.getMessage());
    }
}
