package dev.sameworld.server.internal.tls;

import io.netty.buffer.ByteBufAllocator;
import io.netty.handler.ssl.ClientAuth;
import io.netty.handler.ssl.SslContext;
import io.netty.handler.ssl.SslContextBuilder;
import io.netty.handler.ssl.SslProvider;
import java.nio.file.Path;
import java.security.cert.X509Certificate;
import java.util.List;
import javax.net.ssl.SSLEngine;
import javax.net.ssl.SSLException;
import org.jspecify.annotations.Nullable;

/** Mutual TLS between a cluster's nodes. Names are not checked: whoever has a trusted certificate and its key is a node. */
public final class NodeKeys {
    public static final String RECIPE = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes"
            + " -days 3650 -subj /CN=sameworld -keyout cluster.pem -out cluster.pem";

    public final Path file;
    private final SslContext accepting;
    private final SslContext dialling;

    /**
     * With no file to trust, a node trusts its own certificate and not the issuer's, which may have signed for anyone. Throws
     * an {@link IllegalArgumentException} that names the file and what is wrong with it.
     */
    public NodeKeys(Path keyAndChain, @Nullable Path trustFile) {
        this.file = keyAndChain;
        PemFile pem = new PemFile(keyAndChain);
        Certificate.Keyed own = Certificate.keyed(pem, pem);
        List<X509Certificate> trusted =
                trustFile == null ? own.chain().subList(0, 1) : new PemFile(trustFile).certificates();
        try {
            accepting =
                    build(SslContextBuilder.forServer(own.key(), own.chain()).clientAuth(ClientAuth.REQUIRE), trusted);
            dialling = build(SslContextBuilder.forClient().keyManager(own.key(), own.chain()), trusted);
        } catch (SSLException e) {
            throw pem.mistake("it cannot be used for TLS: " + e.getCause());
        }
    }

    private static SslContext build(SslContextBuilder side, List<X509Certificate> trusted) throws SSLException {
        return side.sslProvider(SslProvider.JDK)
                .protocols("TLSv1.3")
                .endpointIdentificationAlgorithm(null)
                .trustManager(trusted)
                .build();
    }

    public SSLEngine accept() {
        return accepting.newEngine(ByteBufAllocator.DEFAULT);
    }

    public SSLEngine dial() {
        return dialling.newEngine(ByteBufAllocator.DEFAULT);
    }
}
