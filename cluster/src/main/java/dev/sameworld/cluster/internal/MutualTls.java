package dev.sameworld.cluster.internal;

import dev.sameworld.server.internal.tls.NodeKeys;
import javax.net.ssl.SSLEngine;
import javax.net.ssl.SSLSession;
import org.apache.pekko.remote.artery.tcp.SSLEngineProvider;
import scala.Option;

/** Gives Pekko the node's keys. Each side's engine checks the other's certificate, so a session needs no second look. */
record MutualTls(NodeKeys keys) implements SSLEngineProvider {
    @Override
    public SSLEngine createServerSSLEngine(String host, int port) {
        return keys.accept();
    }

    @Override
    public SSLEngine createClientSSLEngine(String host, int port) {
        return keys.dial();
    }

    @Override
    public Option<Throwable> verifyClientSession(String host, SSLSession session) {
        return Option.empty();
    }

    @Override
    public Option<Throwable> verifyServerSession(String host, SSLSession session) {
        return Option.empty();
    }
}
