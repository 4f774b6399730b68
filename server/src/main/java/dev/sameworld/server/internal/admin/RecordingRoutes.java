package dev.sameworld.server.internal.admin;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sameworld.Refusal;
import dev.sameworld.internal.room.Room;
import dev.sameworld.server.internal.RecordingFolder;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Starts and stops an operator's recording of a room. Those that the server or the game started are left alone. */
final class RecordingRoutes {
    private final RecordingFolder folder;
    private final Map<Room, RecordingFolder.Started> running = new ConcurrentHashMap<>();

    RecordingRoutes(RecordingFolder folder) {
        this.folder = folder;
    }

    void addTo(Routes routes) {
        routes.add("POST", Routes.ROOM + "/recording", call -> start(call.room()));
        routes.add("DELETE", Routes.ROOM + "/recording", call -> stop(call.room()));
    }

    @SuppressWarnings("FutureReturnValueIgnored")
    private synchronized JsonNode start(Room room) {
        if (running.containsKey(room)) {
            throw new Refusal("the room is being recorded already");
        }
        folder.prepare();
        RecordingFolder.Started started = folder.start(room);
        running.put(room, started);
        started.recording().ended().whenComplete((nothing, failure) -> running.remove(room, started));
        return Routes.object().put("folder", folder.folder().toAbsolutePath().toString());
    }

    private JsonNode stop(Room room) {
        RecordingFolder.Started started = running.remove(room);
        if (started == null) {
            throw new Refusal("no operator is recording the room");
        }
        Call.await(started.recording().stop());
        return Routes.object()
                .put(
                        "file",
                        requireNonNull(started.file().get()).toAbsolutePath().toString());
    }
}
