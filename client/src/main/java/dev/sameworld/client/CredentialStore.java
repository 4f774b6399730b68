package dev.sameworld.client;

import dev.sameworld.client.internal.CredentialFile;
import java.nio.file.Path;
import java.util.Optional;

/** Where a client keeps its credential, so that the same player comes back. It is used on the client's thread. */
public interface CredentialStore {
    /** Asked before every connection, so a token can be renewed here. With none, the server makes a new guest. */
    Optional<String> load();

    /** Keeps the credential that the server has given a new guest. */
    void save(String credential);

    /** A file that only its owner can read. Use one for each server and game, as whoever is sent it can play as you. */
    static CredentialStore inFile(Path file) {
        return new CredentialFile(file);
    }
}
