package dev.sameworld.server.internal.tls;

import dev.sameworld.fuzz.Scratch;
import dev.sameworld.fuzz.Target;
import dev.sameworld.fuzz.TextTarget;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.KeyStore;
import java.util.Base64;
import javax.net.ssl.TrustManagerFactory;
import javax.net.ssl.X509TrustManager;

/** A PEM file with a certificate and a key. */
public final class PemTarget {
    private PemTarget() {}

    public static Target make() {
        try {
            KeyPair keys = KeyPairGenerator.getInstance("EC").generateKeyPair();
            Path file = Scratch.file("pem");
            return new TextTarget(
                    IllegalArgumentException.class,
                    input -> {
                        PemFile pem = new PemFile(Files.write(file, input));
                        pem.privateKey().matching(pem.certificates().get(0).getPublicKey());
                    },
                    block("CERTIFICATE", anyCertificate())
                            + block("PRIVATE KEY", keys.getPrivate().getEncoded()),
                    block("EC PRIVATE KEY", keys.getPrivate().getEncoded()) + block("CERTIFICATE", anyCertificate()));
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException(e);
        }
    }

    /** The JDK cannot make one, but comes with many. */
    private static byte[] anyCertificate() throws GeneralSecurityException {
        TrustManagerFactory factory = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
        factory.init((KeyStore) null);
        return ((X509TrustManager) factory.getTrustManagers()[0]).getAcceptedIssuers()[0].getEncoded();
    }

    private static String block(String label, byte[] content) {
        return "-----BEGIN " + label + "-----\n" + Base64.getMimeEncoder().encodeToString(content) + "\n-----END "
                + label + "-----\n";
    }
}
