package dev.sameworld.bench.swarm;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sameworld.Disconnected;
import dev.sameworld.Game;
import dev.sameworld.client.Client;
import dev.sameworld.client.Transport;
import dev.sameworld.client.internal.JdkTransport;
import dev.sameworld.server.Server;
import io.netty.buffer.Unpooled;
import java.net.URI;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(60)
class SameworldSpeakerTest {
    record Noise(double value) {}

    record Steer(int direction) {}

    private static final String ACK = "10";
    private static final String FIRST_PING = "0e01";
    private static final String INPUT = "0d";

    private static final Game GAME = Game.named("noise")
            .tickRate(200)
            .component(Noise.class)
            .input(Steer.class, (tx, player, steer) -> {})
            .onCreate(tx -> {
                for (int i = 0; i < 100; i++) {
                    tx.spawn(new Noise(0));
                }
            })
            .system(
                    "noise",
                    tx -> tx.entities(Noise.class)
                            .forEach(entity ->
                                    tx.set(entity, new Noise(tx.random().nextDouble()))))
            .build();

    private final List<byte[]> heard = new CopyOnWriteArrayList<>();
    private final List<String> real = new CopyOnWriteArrayList<>();

    @Test
    void saysWhatTheRealClientSaidToTheSameMessages() {
        try (Server server = Server.of(GAME).port(0).start();
                Client client = Client.joining(GAME, server.url(GAME, "room"))
                        .transport(this::tap)
                        .join()) {
            // Or the input would share its message with the ping, if the join ended before that was sent.
            while (!real.contains(FIRST_PING)) {
                client.update(Duration.ofMillis(10));
            }
            client.input(new Steer(7));
            while (starting(ACK, real).size() < 5 || starting(INPUT, real).isEmpty()) {
                client.update(Duration.ofMillis(10));
            }
        }

        List<String> light = new ArrayList<>();
        Speaker speaker = new SameworldSpeaker(GAME, nanos -> nanos == 0 ? null : new Steer(7));
        speaker.open(message -> light.add(HexFormat.of().formatHex(message)));
        heard.forEach(message -> speaker.hear(Unpooled.wrappedBuffer(message)));
        speaker.frame(0);
        speaker.frame(1);

        assertThat(light).startsWith(real.get(0), real.get(1)).contains(FIRST_PING);
        assertThat(starting(ACK, light)).startsWith(starting(ACK, real).toArray(String[]::new));
        assertThat(starting(INPUT, real).get(0))
                .startsWith(starting(INPUT, light).get(0));
    }

    /** A client that has been kept waiting repeats its last acknowledgement, which may be of nothing. */
    private static List<String> starting(String kind, List<String> messages) {
        return messages.stream()
                .filter(hex -> hex.startsWith(kind) && !hex.equals(ACK + "00"))
                .distinct()
                .toList();
    }

    private Transport.Channel tap(URI url, Transport.Listener listener) {
        Transport.Channel channel = new JdkTransport().open(url, new Transport.Listener() {
            @Override
            public void onMessage(byte[] message) {
                heard.add(message);
                listener.onMessage(message);
            }

            @Override
            public void onClose(Disconnected why) {
                listener.onClose(why);
            }
        });
        return new Transport.Channel() {
            @Override
            public void send(byte[] message) {
                real.add(HexFormat.of().formatHex(message));
                channel.send(message);
            }

            @Override
            public void close() {
                channel.close();
            }
        };
    }
}
