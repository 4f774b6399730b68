package dev.sameworld.internal.view;

/** What one client may be sent, by its own limit and the server's. An update may overdraw it, and later ones repay. */
final class Budget {
    /** Saving up for longer would let a quiet client take a burst. */
    private static final int SENDS_SAVED = 2;

    /** The WebSocket header of most updates, so that a budget holds at the socket. */
    private static final int FRAMING_BYTES = 4;

    private final ServerBudget server;
    private final double secondsPerSend;
    private final double bytesPerSend;
    private double own;
    private double share;

    Budget(long bytesPerSecond, ServerBudget server, double secondsPerSend) {
        this.server = server;
        this.secondsPerSend = secondsPerSend;
        this.bytesPerSend = bytesPerSecond * secondsPerSend;
        server.countClients(1);
    }

    long usualBytesPerSend() {
        return (long) Math.min(bytesPerSend, server.sharePerSecond() * secondsPerSend);
    }

    /** Called once for each send. Returns what may go in it, which is negative in debt. */
    long earn() {
        own = Math.min(own + bytesPerSend, Math.max(SENDS_SAVED * bytesPerSend, 2 * FRAMING_BYTES));
        double allowed = own;
        if (!server.unlimited()) {
            double earned = server.sharePerSecond() * secondsPerSend;
            double kept = Math.min(share + earned, Math.max(SENDS_SAVED * earned, 2 * FRAMING_BYTES));
            allowed = Math.min(own, kept + server.give(share + earned - kept));
            share = kept;
        }
        return (long) (allowed - FRAMING_BYTES);
    }

    void spend(int bytes) {
        own -= bytes + FRAMING_BYTES;
        if (!server.unlimited()) {
            share -= bytes + FRAMING_BYTES;
            share += share < 0 ? server.take(-share) : 0;
        }
    }

    void close() {
        server.countClients(-1);
    }
}
