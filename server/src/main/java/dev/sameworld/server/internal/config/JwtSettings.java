package dev.sameworld.server.internal.config;

import static dev.sameworld.server.internal.config.Settings.JWT_AUDIENCE;
import static dev.sameworld.server.internal.config.Settings.JWT_GUESTS;
import static dev.sameworld.server.internal.config.Settings.JWT_ISSUER;
import static dev.sameworld.server.internal.config.Settings.JWT_JWKS;
import static dev.sameworld.server.internal.config.Settings.JWT_SECRET;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sameworld.Authenticator;
import dev.sameworld.server.Jwt;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.Optional;
import java.util.stream.Stream;

/** Makes a login of the {@code jwt} table. */
final class JwtSettings {
    private JwtSettings() {}

    static Optional<Authenticator> read(Config config) {
        return Stream.<Setting<?>>of(JWT_ISSUER, JWT_AUDIENCE, JWT_JWKS, JWT_SECRET, JWT_GUESTS)
                .filter(config::has)
                .findFirst()
                .map(first -> login(config)
                        .orElseThrow(() -> config.mistake(
                                first, "a login needs jwt.issuer, jwt.audience, and either jwt.jwks or jwt.secret")));
    }

    private static Optional<Authenticator> login(Config config) {
        return config.get(JWT_AUDIENCE)
                .flatMap(audience -> config.get(JWT_ISSUER, issuer -> Jwt.of(issuer, audience)))
                .map(jwt -> config.get(JWT_GUESTS).orElse(false) ? jwt.withGuests() : jwt)
                .flatMap(jwt -> config.get(JWT_JWKS, url -> jwt.jwks(parse(url)))
                        .or(() -> config.get(JWT_SECRET, secret -> jwt.secret(secret.getBytes(UTF_8)))));
    }

    private static URI parse(String url) {
        try {
            return new URI(url);
        } catch (URISyntaxException quotesTheUrl) {
            throw new IllegalArgumentException("it must be a URL, such as https://HOST/jwks.json");
        }
    }
}
