package dev.sameworld.bench.versus;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.sameworld.bench.measure.FailedRun;
import dev.sameworld.bench.measure.ServerJvm;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A process that is spoken to in lines. It ends by itself when its input does, so it cannot outlive this one. */
final class Child implements AutoCloseable {
    private final String name;
    private final Process process;
    private final BufferedReader answers;
    private final PrintWriter orders;

    private Child(String name, ProcessBuilder builder) throws IOException {
        this.name = name;
        process = builder.redirectError(ProcessBuilder.Redirect.INHERIT).start();
        answers = process.inputReader(StandardCharsets.UTF_8);
        orders = new PrintWriter(process.outputWriter(StandardCharsets.UTF_8), true);
    }

    static Child java(Class<?> main, List<String> options, String... arguments) throws IOException {
        return new Child(main.getSimpleName(), ServerJvm.of(options, main, arguments));
    }

    /** Runs a script of bench/colyseus, and first installs what that needs. */
    static Child node(String script, String argument) throws IOException {
        String run = ServerJvm.checkout().resolve("bench/colyseus/run").toString();
        return new Child("Colyseus's " + script, new ProcessBuilder(run, script, argument));
    }

    /** The settings that its JVM was started with. */
    String javaOptions() {
        return Stream.of(process.info().arguments().orElse(new String[0]))
                .filter(argument -> argument.startsWith("-X"))
                .collect(Collectors.joining(" "));
    }

    ProcessHandle handle() {
        return process.toHandle();
    }

    void tell(String order) {
        orders.println(order);
    }

    <T> T ask(String question, Class<T> type) throws IOException {
        tell(question);
        return read(type);
    }

    <T> T read(Class<T> type) throws IOException {
        return new ObjectMapper().readValue(line(), type);
    }

    void expect(String wanted) throws IOException {
        String said = line();
        if (!said.equals(wanted)) {
            throw new FailedRun(name + " said \"" + said + "\" in place of \"" + wanted + "\"");
        }
    }

    private String line() throws IOException {
        String line = answers.readLine();
        if (line == null) {
            throw new FailedRun("the process of " + name + " has ended; its last words are above");
        }
        return line;
    }

    @Override
    public void close() {
        process.destroyForcibly().onExit().join();
    }
}
