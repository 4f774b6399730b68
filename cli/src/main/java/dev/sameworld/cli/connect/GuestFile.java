package dev.sameworld.cli.connect;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.sameworld.cli.terminal.Failure;
import dev.sameworld.client.CredentialStore;
import dev.sameworld.internal.wire.Protocol;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.Map;

/** Where one named guest's credential is kept. */
record GuestFile(Path path) {
    private static final int READABLE_CHARACTERS = 32;
    private static final int HASH_BYTES = 8;
    private static final String CURE = "set XDG_STATE_HOME to a folder that you may write to";

    static GuestFile of(Map<String, String> environment, RoomUrl room, String name) {
        try {
            return new GuestFile(stateFolder(environment)
                    .resolve(Path.of("sameworld", "guests", safe(room.host()), safe(room.game()), safe(name))));
        } catch (InvalidPathException e) {
            throw new Failure("the state folder's name is not valid in this locale", CURE);
        }
    }

    private static Path stateFolder(Map<String, String> environment) {
        String state = environment.getOrDefault("XDG_STATE_HOME", "");
        if (!state.isEmpty()) {
            return Path.of(state);
        }
        String home = environment.getOrDefault("HOME", "");
        return Path.of(home.isEmpty() ? System.getProperty("user.home") : home, ".local", "state");
    }

    /** The hash keeps names apart that differ only in case, in length, or in what no file's name can hold. */
    private static String safe(String name) {
        String readable = name.replaceAll("[^A-Za-z0-9-]", "_");
        try {
            byte[] hash = MessageDigest.getInstance("SHA-256").digest(name.getBytes(UTF_8));
            return readable.substring(0, Math.min(readable.length(), READABLE_CHARACTERS)) + "-"
                    + HexFormat.of().formatHex(hash, 0, HASH_BYTES);
        } catch (NoSuchAlgorithmException e) {
            throw new AssertionError("every JDK has SHA-256", e);
        }
    }

    /** Empty if there is none yet, which asks the server for a new one. */
    String read() {
        try {
            String credential = CredentialStore.inFile(path).load().orElse("");
            if (!credential.isEmpty()
                    && (credential.length() < Protocol.MIN_CREDENTIAL_LENGTH
                            || credential.length() > Protocol.MAX_CREDENTIAL_LENGTH)) {
                throw new Failure(path + " does not hold a credential", "delete it to join as a new player");
            }
            return credential;
        } catch (UncheckedIOException e) {
            throw failure("read", e);
        }
    }

    void write(String credential) {
        try {
            CredentialStore.inFile(path).save(credential);
        } catch (UncheckedIOException e) {
            throw failure("write", e);
        }
    }

    private static Failure failure(String verb, UncheckedIOException failure) {
        IOException e = requireNonNull(failure.getCause());
        String denied = e instanceof AccessDeniedException ? ": permission denied" : "";
        return new Failure("cannot " + verb + " the credential at " + e.getMessage() + denied, CURE);
    }
}
