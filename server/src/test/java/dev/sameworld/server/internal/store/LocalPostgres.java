package dev.sameworld.server.internal.store;

import dev.sameworld.server.Ports;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** A PostgreSQL of the tests' own, in a temporary folder, on a free loopback port. */
public final class LocalPostgres implements AutoCloseable {
    static final String PASSWORD = "hunter2-secret";

    /** PostgreSQL refuses to run as root. */
    private static final boolean ROOT = System.getProperty("user.name").equals("root");

    /** Tests end processes and never the machine, so what the system has been given is safe without an fsync. */
    private static final String SETTINGS = """
            listen_addresses = '127.0.0.1'
            unix_socket_directories = ''
            fsync = off
            autovacuum = off
            shared_buffers = 32MB
            """;

    private final Path programs = findPrograms();
    private final Path folder = Files.createTempDirectory("sameworld-postgres");
    private final int port = Ports.reserve();
    private int databases;

    public LocalPostgres() throws IOException {
        Files.writeString(folder.resolve("password"), PASSWORD);
        if (ROOT) {
            Files.setOwner(
                    folder,
                    folder.getFileSystem().getUserPrincipalLookupService().lookupPrincipalByName("nobody"));
        }
        run(
                "initdb",
                "-D",
                "data",
                "-U",
                "test",
                "--pwfile=password",
                "-A",
                "password",
                "-E",
                "UTF8",
                "--no-locale",
                "--no-sync");
        Files.writeString(
                folder.resolve("data/postgresql.conf"), SETTINGS + "port = " + port + "\n", StandardOpenOption.APPEND);
        start();
    }

    private static Path findPrograms() {
        String named = System.getenv("POSTGRES_BIN");
        List<Path> folders = new ArrayList<>();
        Arrays.stream((named == null ? System.getenv("PATH") : named).split(File.pathSeparator))
                .map(Path::of)
                .forEach(folders::add);
        File[] debian = new File("/usr/lib/postgresql").listFiles();
        if (named == null && debian != null) {
            Arrays.stream(debian)
                    .map(version -> version.toPath().resolve("bin"))
                    .forEach(folders::add);
        }
        return folders.stream()
                .filter(each ->
                        Files.isExecutable(each.resolve("initdb")) && Files.isExecutable(each.resolve("pg_ctl")))
                .findFirst()
                .orElseThrow(() -> new AssertionError("these tests need PostgreSQL's initdb and pg_ctl; run "
                        + "'. scripts/lib/tools.sh && need_postgres', or set POSTGRES_BIN to their folder"));
    }

    /** The URL of a database that nothing has used. */
    public String newDatabase() throws SQLException {
        String name = "saves" + ++databases;
        try (Connection connection = DriverManager.getConnection(url("postgres"))) {
            Sql.execute(connection, "CREATE DATABASE " + name);
        }
        return url(name);
    }

    private String url(String database) {
        return "jdbc:postgresql://127.0.0.1:" + port + "/" + database + "?user=test&password=" + PASSWORD;
    }

    public void start() throws IOException {
        run("pg_ctl", "-D", "data", "-l", "log", "-w", "start");
    }

    /** With no checkpoint, as in a crash. */
    public void stop() throws IOException {
        run("pg_ctl", "-D", "data", "-m", "immediate", "-w", "stop");
    }

    private void run(String program, String... arguments) throws IOException {
        List<String> command = new ArrayList<>(
                ROOT ? List.of("setpriv", "--reuid=nobody", "--regid=65534", "--clear-groups") : List.of());
        command.add(programs.resolve(program).toString());
        command.addAll(List.of(arguments));
        Path output = folder.resolve("output");
        Process process = new ProcessBuilder(command)
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(output.toFile())
                .start();
        if (process.onExit().join().exitValue() != 0) {
            throw new IOException(command + " failed: " + Files.readString(output));
        }
    }

    @Override
    public void close() throws IOException {
        stop();
        try (Stream<Path> all = Files.walk(folder)) {
            for (Path path : all.sorted(Comparator.reverseOrder()).toList()) {
                Files.delete(path);
            }
        }
    }
}
