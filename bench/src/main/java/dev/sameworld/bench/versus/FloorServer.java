package dev.sameworld.bench.versus;

import dev.sameworld.bench.workload.Workload;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.StandardSocketOptions;
import java.nio.ByteBuffer;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;

/** The least that any server could do: the workload's arithmetic, and one write to each client in each tick. */
public final class FloorServer {
    private static final long TICK_NANOS = 1_000_000_000 / Workload.TICK_RATE;
    private static final int MAX_PAYLOAD_BYTES = 1 << 16;

    private final Cues cues = new Cues();
    private final Workload workload;
    private final SocketChannel[] clients;

    private FloorServer(Scenario scenario) {
        workload = scenario.workload();
        clients = new SocketChannel[scenario.clients];
    }

    /** Takes a scenario, and then {@link Cues}. */
    public static void main(String[] args) throws Exception {
        FloorServer floor = new FloorServer(Scenario.valueOf(args[0]));
        ServerSocketChannel listener = ServerSocketChannel.open()
                .bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), floor.clients.length);
        Thread ticking = new Thread(() -> floor.serve(listener), "floor");
        ticking.setDaemon(true);
        ticking.setUncaughtExceptionHandler((thread, failure) -> {
            failure.printStackTrace();
            System.exit(1);
        });
        ticking.start();
        floor.cues.obey(listener.socket().getLocalPort(), Map.of(Cues.CHECKSUM, floor.workload::checksum));
    }

    private void serve(ServerSocketChannel listener) {
        ByteBuffer payload = ByteBuffer.allocateDirect(MAX_PAYLOAD_BYTES);
        try {
            for (int i = 0; i < clients.length; i++) {
                clients[i] = listener.accept().setOption(StandardSocketOptions.TCP_NODELAY, true);
            }
            for (long dueNanos = System.nanoTime(); ; dueNanos += TICK_NANOS) {
                LockSupport.parkNanos(dueNanos - System.nanoTime());
                if (cues.due()) {
                    tick(payload.limit(cues.bytes()));
                }
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private void tick(ByteBuffer payload) throws IOException {
        workload.tick();
        for (SocketChannel client : clients) {
            client.write(payload.rewind());
        }
    }
}
