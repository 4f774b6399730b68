package dev.sameworld.bench.versus;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.sameworld.RoomHandle;
import dev.sameworld.Tx;
import dev.sameworld.server.Server;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.Callable;

/** Our side's process: an ordinary server with one room. */
public final class SameworldServer {
    static final String ROOM = "world";
    /** Asked while the server holds, before and after a window. */
    static final String WINDOW_OPENS = "opens";

    static final String WINDOW_SHUTS = "shuts";
    static final String STRAIN = "strain";

    private SameworldServer() {}

    /** Takes a scenario and a file for a flight recording, which may be empty, and then {@link Cues}. */
    public static void main(String[] args) throws Exception {
        Scenario scenario = Scenario.valueOf(args[0]);
        Cues cues = new Cues();
        Wanderers wanderers = new Wanderers(scenario, cues::due);
        Profile profile = args[1].isEmpty() ? null : new Profile(Path.of(args[1]));
        Server server = Server.of(wanderers.game).port(0).start();
        RoomHandle room = server.open(wanderers.game, ROOM);
        room.submit(Tx::tick).join();
        StrainGauge gauge = scenario == Scenario.CAPACITY ? new StrainGauge(room, wanderers) : null;

        Map<String, Callable<Object>> questions = new HashMap<>();
        questions.put(
                Cues.CHECKSUM,
                () -> room.submit(tx -> wanderers.workload.checksum()).join());
        questions.put(WINDOW_OPENS, () -> {
            if (profile != null) {
                profile.start();
            }
            if (gauge != null) {
                gauge.start();
            }
            return true;
        });
        questions.put(WINDOW_SHUTS, () -> {
            if (gauge != null) {
                gauge.stop();
            }
            if (profile != null) {
                profile.stop();
            }
            return true;
        });
        if (gauge != null) {
            questions.put(STRAIN, () -> new ObjectMapper().writeValueAsString(gauge.read()));
        }
        try {
            cues.obey(server.port(), questions);
        } finally {
            // The room may be holding for an order that will never come, so it cannot be closed.
            Runtime.getRuntime().halt(1);
        }
    }
}
