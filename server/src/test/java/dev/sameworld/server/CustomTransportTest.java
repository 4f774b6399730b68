package dev.sameworld.server;

import static dev.sameworld.server.Yard.GAME;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sameworld.Disconnected;
import dev.sameworld.client.Client;
import dev.sameworld.client.Transport;
import java.io.IOException;
import java.io.UncheckedIOException;
import org.junit.jupiter.api.Test;

class CustomTransportTest extends LoopbackFixture {
    @Test
    void clientPlaysOverAWebSocketOfItsOwn() throws IOException {
        Server server = start(GAME);
        RawSocket socket = connect(server);
        socket.upgrade(GAME);

        Client ann = closeLater(Client.joining(GAME, server.url(GAME, "lobby"))
                .transport((url, listener) -> new RawChannel(socket, listener))
                .join());
        assertRoomGoesOn(ann);
        inRoom(server, tx -> tx.endRoom("time"));

        assertThat(awaitEnd(ann)).isEqualTo(Disconnected.Reason.ROOM_ENDED);
    }

    private record RawChannel(RawSocket socket, Transport.Listener listener) implements Transport.Channel {
        RawChannel {
            new Thread(() -> read(socket, listener)).start();
        }

        private static void read(RawSocket socket, Transport.Listener listener) {
            String why = "closed";
            try {
                for (RawSocket.Frame frame = socket.frame();
                        frame.opcode() == RawSocket.BINARY;
                        frame = socket.frame()) {
                    listener.onMessage(frame.payload());
                }
            } catch (IOException e) {
                why = e.toString();
            }
            listener.onClose(new Disconnected(Disconnected.Reason.CONNECTION_LOST, why));
        }

        @Override
        public void send(byte[] message) {
            write(RawSocket.BINARY, message);
        }

        @Override
        public void close() {
            write(RawSocket.CLOSE, new byte[0]);
        }

        private void write(int opcode, byte[] payload) {
            try {
                socket.send(RawSocket.FINAL | opcode, payload);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
    }
}
