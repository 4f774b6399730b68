package dev.sameworld.server;

import java.io.IOException;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;

/** Loopback ports for what cannot listen on port 0, or must come back where it was. */
public final class Ports {
    /** Systems pick their own ports from here up, so no socket takes one of these while its server is down. */
    private static final int FIRST_EPHEMERAL = 32_768;

    /** Holding a number's UDP port keeps other test processes from choosing that number. */
    private static final List<DatagramSocket> CLAIMS = new ArrayList<>();

    private Ports() {}

    /** It is the caller's until the process ends. */
    public static synchronized int reserve() {
        InetAddress loopback = InetAddress.getLoopbackAddress();
        IOException taken = null;
        for (int port = ThreadLocalRandom.current().nextInt(10_000, 30_000); port < FIRST_EPHEMERAL; port++) {
            try {
                CLAIMS.add(new DatagramSocket(port, loopback));
                new ServerSocket(port, 1, loopback).close();
                return port;
            } catch (IOException e) {
                taken = e;
            }
        }
        throw new AssertionError("no port is free", taken);
    }
}
