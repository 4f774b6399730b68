package dev.sameworld.bench.swarm;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.sameworld.bench.measure.FailedRun;
import io.netty.buffer.ByteBuf;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.function.Consumer;

/** Says all that Colyseus's SDK says unasked: it reserves a seat, and confirms its join. */
public final class ColyseusSpeaker implements Speaker {
    private static final byte JOIN_ROOM = 10;
    private static final HttpClient HTTP =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    private Consumer<byte[]> link = message -> {};
    private boolean joined;

    /** Returns the WebSocket address at which the seat can be taken. */
    public static URI reserveSeat(int port, String room) throws IOException, InterruptedException {
        String server = "127.0.0.1:" + port;
        HttpResponse<String> answer = HTTP.send(
                HttpRequest.newBuilder(URI.create("http://" + server + "/matchmake/join/" + room))
                        .header("Content-Type", "application/json")
                        .POST(HttpRequest.BodyPublishers.ofString("{}"))
                        .build(),
                HttpResponse.BodyHandlers.ofString());
        if (answer.statusCode() != 200) {
            throw new FailedRun("Colyseus gave no seat: " + answer.body());
        }
        JsonNode seat = new ObjectMapper().readTree(answer.body());
        return URI.create("ws://" + server + "/" + seat.path("processId").asText() + "/"
                + seat.path("roomId").asText() + "?sessionId="
                + seat.path("sessionId").asText());
    }

    @Override
    public void open(Consumer<byte[]> opened) {
        link = opened;
    }

    @Override
    public void hear(ByteBuf message) {
        if (!joined && message.getByte(message.readerIndex()) == JOIN_ROOM) {
            joined = true;
            link.accept(new byte[] {JOIN_ROOM});
        }
    }

    @Override
    public void frame(long nowNanos) {}

    @Override
    public boolean joined() {
        return joined;
    }
}
