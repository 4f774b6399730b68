package dev.sameworld.bench.commands;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sameworld.bench.measure.FailedRun;
import dev.sameworld.bench.measure.Scratch;
import dev.sameworld.bench.measure.ServerJvm;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Path;
import java.util.UUID;

/** A PostgreSQL of the benchmark's own, with default settings, on a free loopback port. */
final class Postgres implements AutoCloseable {
    /** PostgreSQL refuses to run as root. */
    private static final String PRELUDE = """
            . "$0/scripts/lib/tools.sh" && need_postgres || exit
            as=
            [ "$(id -u)" -ne 0 ] || { as='setpriv --reuid=nobody --regid=65534 --clear-groups' && chown nobody .; }
            """;

    private static final String START = """
            printf '%s' "$PASSWORD" >password &&
              $as "$POSTGRES_BIN/initdb" -D data -U bench --pwfile=password -A password --no-locale --no-sync &&
              $as "$POSTGRES_BIN/pg_ctl" -D data -l log -w -o "-h 127.0.0.1 -p $PORT -k ''" start""";

    private static final String STOP = "$as \"$POSTGRES_BIN/pg_ctl\" -D data -m immediate -w stop";

    private final String password = UUID.randomUUID().toString();
    private final Thread onSignal = new Thread(this::stopQuietly);
    private final Scratch scratch;
    private final int port;

    Postgres(Path parent) throws IOException {
        try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            port = free.getLocalPort();
        }
        scratch = Scratch.in(parent);
        try {
            run(START);
        } catch (FailedRun e) {
            scratch.close();
            throw e;
        }
        // It is a daemon, which Ctrl-C would not reach.
        Runtime.getRuntime().addShutdownHook(onSignal);
    }

    String url() {
        return "jdbc:postgresql://127.0.0.1:" + port + "/postgres?user=bench&password=" + password;
    }

    private void run(String script) throws IOException {
        ProcessBuilder builder = new ProcessBuilder(
                        "sh", "-c", PRELUDE + script, ServerJvm.checkout().toString())
                .directory(scratch.folder().toFile())
                .redirectOutput(ProcessBuilder.Redirect.DISCARD);
        builder.environment().put("PASSWORD", password);
        builder.environment().put("PORT", Integer.toString(port));
        Process shell = builder.start();
        String complaint = new String(shell.getErrorStream().readAllBytes(), UTF_8).strip();
        if (shell.onExit().join().exitValue() != 0) {
            throw new FailedRun(
                    "PostgreSQL cannot be run, so leave it out with --stores: " + complaint.replace('\n', ' '));
        }
    }

    private void stop() throws IOException {
        try (scratch) {
            run(STOP);
        }
    }

    @SuppressWarnings("SystemOut")
    private void stopQuietly() {
        try {
            stop();
        } catch (IOException | FailedRun e) {
            System.err.println("PostgreSQL may still be running on port " + port + ": " + e.getMessage());
        }
    }

    @Override
    public void close() throws IOException {
        Runtime.getRuntime().removeShutdownHook(onSignal);
        stop();
    }
}
