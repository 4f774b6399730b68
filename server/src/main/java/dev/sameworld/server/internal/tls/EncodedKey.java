package dev.sameworld.server.internal.tls;

import java.nio.ByteBuffer;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.PrivateKey;
import java.security.PublicKey;
import java.security.Signature;
import java.security.spec.PKCS8EncodedKeySpec;
import java.util.Arrays;
import java.util.Map;
import java.util.Optional;

/** A private key in PKCS#8, or in the bare form of RSA (PKCS#1) or EC (SEC 1), which the JDK reads only once it is wrapped. */
final class EncodedKey {
    private static final Map<String, String> SIGNATURES = Map.of("RSA", "SHA256withRSA", "EC", "SHA256withECDSA");
    private static final byte[] VERSION_0 = {2, 1, 0};
    private static final byte SEQUENCE = 0x30;
    private static final byte OCTET_STRING = 4;
    private static final byte ONE_LENGTH_BYTE = (byte) 0x81;
    private static final byte TWO_LENGTH_BYTES = (byte) 0x82;
    private static final int HEADER_BYTES = 4;

    private final byte[] der;
    private final boolean pkcs8;

    EncodedKey(byte[] der, boolean pkcs8) {
        this.der = der;
        this.pkcs8 = pkcs8;
    }

    /** Empty unless what this key signs, the public one verifies. */
    Optional<PrivateKey> matching(PublicKey certified) {
        String algorithm = certified.getAlgorithm();
        try {
            PrivateKey key = KeyFactory.getInstance(algorithm)
                    .generatePrivate(new PKCS8EncodedKeySpec(pkcs8 ? der : wrapped(certified)));
            Signature signature = Signature.getInstance(SIGNATURES.getOrDefault(algorithm, algorithm));
            signature.initSign(key);
            byte[] proof = signature.sign();
            signature.initVerify(certified);
            return signature.verify(proof) ? Optional.of(key) : Optional.empty();
        } catch (GeneralSecurityException ofAnotherKind) {
            return Optional.empty();
        }
    }

    /** The wrapper names the algorithm and its curve just as the public key does, in the first member of its own sequence. */
    private byte[] wrapped(PublicKey certified) {
        byte[] info = certified.getEncoded();
        int start = 2 + (info[1] < 0 ? info[1] & 0x7F : 0);
        byte[] algorithm = Arrays.copyOfRange(info, start, start + 2 + (info[start + 1] & 0x7F));
        return element(SEQUENCE, VERSION_0, algorithm, element(OCTET_STRING, der));
    }

    private static byte[] element(byte tag, byte[]... parts) {
        int length = Arrays.stream(parts).mapToInt(part -> part.length).sum();
        ByteBuffer out = ByteBuffer.allocate(HEADER_BYTES + length).put(tag);
        if (length <= Byte.MAX_VALUE) {
            out.put((byte) length);
        } else if (length <= 0xFF) {
            out.put(ONE_LENGTH_BYTE).put((byte) length);
        } else {
            out.put(TWO_LENGTH_BYTES).putShort((short) length);
        }
        Arrays.stream(parts).forEach(out::put);
        return Arrays.copyOf(out.array(), out.position());
    }
}
