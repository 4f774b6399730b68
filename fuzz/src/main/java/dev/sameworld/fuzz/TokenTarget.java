package dev.sameworld.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sameworld.Authenticator;
import dev.sameworld.Refusal;
import dev.sameworld.server.Jwt;
import java.security.GeneralSecurityException;
import java.util.Base64;
import java.util.List;
import java.util.stream.Collectors;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;

/** A login token. Two pieces are a header and claims, which are signed here so that they are read. Anything else is a whole token. */
final class TokenTarget implements Target {
    private static final byte[] SECRET = "a secret that is only for fuzzing".getBytes(UTF_8);
    private static final String HEADER = "{\"alg\":\"HS256\",\"typ\":\"JWT\"}";
    private static final String CLAIMS =
            "{\"iss\":\"us\",\"aud\":[\"zoo\"],\"sub\":\"ann\",\"nbf\":1,\"exp\":9999999999}";

    private final Authenticator login = Jwt.of("us", "zoo").secret(SECRET);

    @Override
    public List<byte[]> seeds() {
        byte[] pieces = Pieces.ofTexts(HEADER, CLAIMS);
        return List.of(pieces, signed(Pieces.split(pieces)).getBytes(UTF_8));
    }

    private static String signed(List<byte[]> pieces) {
        Base64.Encoder base64 = Base64.getUrlEncoder().withoutPadding();
        String content = pieces.stream().map(base64::encodeToString).collect(Collectors.joining("."));
        try {
            Mac mac = Mac.getInstance("HmacSHA256");
            mac.init(new SecretKeySpec(SECRET, "HMAC"));
            return content + "." + base64.encodeToString(mac.doFinal(content.getBytes(UTF_8)));
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException(e);
        }
    }

    @Override
    public boolean run(byte[] input) throws Exception {
        List<byte[]> pieces = Pieces.split(input);
        try {
            return login.identify("zoo", pieces.size() == 2 ? signed(pieces) : new String(input, UTF_8))
                    .isPresent();
        } catch (Refusal refusal) {
            return false;
        }
    }
}
