package dev.sameworld.bench.measure;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PrintWriter;
import java.util.concurrent.CompletableFuture;

/** A server's process that prints one line once it is ready, and then answers each line of its input with a line of JSON. */
public final class AnsweringProcess implements AutoCloseable {
    public interface Answers {
        Object to(String question) throws IOException;
    }

    public final String greeting;

    private final Process process;
    private final BufferedReader answers;
    private final PrintWriter questions;

    public AnsweringProcess(ProcessBuilder builder) throws IOException {
        process = builder.start();
        answers = process.inputReader(UTF_8);
        questions = new PrintWriter(process.outputWriter(UTF_8), true);
        greeting = read();
    }

    /** The other end, for the server's {@code main}. It returns when its input ends, so that no server outlives its benchmark. */
    @SuppressWarnings("SystemOut")
    public static void serve(String greeting, Answers answers) throws IOException {
        System.out.println(greeting);
        ObjectMapper json = new ObjectMapper();
        BufferedReader in = new BufferedReader(new InputStreamReader(System.in, UTF_8));
        for (String question; (question = in.readLine()) != null; ) {
            System.out.println(json.writeValueAsString(answers.to(question)));
        }
    }

    /** One question at a time. The answer may take a while, for which clients must go on playing. */
    public <T> CompletableFuture<T> ask(String question, Class<T> type) {
        questions.println(question);
        return CompletableFuture.supplyAsync(() -> {
            try {
                return new ObjectMapper().readValue(read(), type);
            } catch (IOException e) {
                throw new FailedRun("the server's answer cannot be read: " + e.getMessage(), e);
            }
        });
    }

    /** Sends a line, and waits for nothing. */
    public void tell(String order) {
        questions.println(order);
    }

    public ProcessHandle handle() {
        return process.toHandle();
    }

    public String read() throws IOException {
        String line = answers.readLine();
        if (line == null) {
            throw new FailedRun("the server's process has ended; if it ran out of memory, try a smaller run");
        }
        return line;
    }

    /** Of all its threads, since it started. */
    public long cpuNanos() {
        return process.info()
                .totalCpuDuration()
                .orElseThrow(() -> new FailedRun("the server's processor time cannot be read; has it ended?"))
                .toNanos();
    }

    /** Kills it, as a crash would. */
    @Override
    public void close() {
        process.destroyForcibly().onExit().join();
    }
}
