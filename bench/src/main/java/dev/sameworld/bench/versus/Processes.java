package dev.sameworld.bench.versus;

import dev.sameworld.bench.measure.AnsweringProcess;
import dev.sameworld.bench.measure.ServerJvm;
import java.io.IOException;
import java.util.List;

/** Starts the processes of a contest. */
final class Processes {
    private Processes() {}

    static AnsweringProcess java(Class<?> main, List<String> options, String... arguments) throws IOException {
        return new AnsweringProcess(ServerJvm.of(options, main, arguments));
    }

    /** Runs a script of bench/colyseus, and first installs what that needs. */
    static AnsweringProcess node(String script, String argument) throws IOException {
        String run = ServerJvm.checkout().resolve("bench/colyseus/run").toString();
        return new AnsweringProcess(
                new ProcessBuilder(run, script, argument).redirectError(ProcessBuilder.Redirect.INHERIT));
    }

    static List<String> javaOptions(AnsweringProcess jvm) {
        return List.of(jvm.handle().info().arguments().orElse(new String[0])).stream()
                .filter(argument -> argument.startsWith("-X"))
                .toList();
    }
}
