package dev.sameworld.bench.versus;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.Semaphore;

/**
 * How a server's process takes its orders: a line at a time on its input. bench/colyseus/server.js takes the same ones.
 *
 * <p>After {@code run LEAD TICKS EACH BYTES} the workload moves for LEAD ticks and then TICKS more, which are the window. Before the
 * window and after it, or before every tick of it too if EACH is true, the server says {@code hold} and waits for {@code go}. So its
 * counters are read between ticks. BYTES is for the floor. Any other line is a question, and gets one line of JSON.
 */
@SuppressWarnings("SystemOut")
final class Cues {
    static final String RUN = "run";
    static final String HOLD = "hold";
    static final String GO = "go";
    static final String CHECKSUM = "checksum";

    private record Run(int lead, int ticks, boolean holdsEach, int bytes) {}

    private final Semaphore go = new Semaphore(0);
    private volatile Run ordered = new Run(0, 0, false, 0);
    private Run run = ordered;
    private int tick = 1;

    /** Called at the start of each tick, on its thread. Returns whether the workload moves. */
    @SuppressWarnings("ReferenceEquality")
    boolean due() {
        if (run != ordered) {
            run = ordered;
            tick = -run.lead;
        }
        if (tick > run.ticks) {
            return false;
        }
        if (tick == 0 || tick == run.ticks || (tick > 0 && run.holdsEach)) {
            System.out.println(HOLD);
            go.acquireUninterruptibly();
        }
        return tick++ < run.ticks;
    }

    int bytes() {
        return run.bytes;
    }

    /** Announces the port, and returns when the input ends. */
    void obey(int port, Map<String, Callable<Object>> questions) throws Exception {
        System.out.println(port);
        BufferedReader in = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
        for (String line; (line = in.readLine()) != null; ) {
            String[] words = line.split(" ", -1);
            Callable<Object> question = questions.get(line);
            if (question != null) {
                System.out.println(question.call());
            } else if (line.equals(GO)) {
                go.release();
            } else if (words[0].equals(RUN)) {
                ordered = new Run(
                        Integer.parseInt(words[1]),
                        Integer.parseInt(words[2]),
                        Boolean.parseBoolean(words[3]),
                        Integer.parseInt(words[4]));
            } else {
                throw new IOException("there is no such order as " + line);
            }
        }
    }
}
