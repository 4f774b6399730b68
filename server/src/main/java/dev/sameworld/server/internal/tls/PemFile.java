package dev.sameworld.server.internal.tls;

import dev.sameworld.server.internal.config.TextFile;
import java.io.ByteArrayInputStream;
import java.nio.file.Path;
import java.security.cert.CertificateException;
import java.security.cert.CertificateFactory;
import java.security.cert.X509Certificate;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The blocks of a PEM file. Text round them is ignored, so one file may hold both a chain and its key. No error quotes it. */
final class PemFile {
    private static final String BEGIN = "-----BEGIN ";
    private static final Pattern BLOCK =
            Pattern.compile(BEGIN + "([A-Z0-9 ]+)-----(.*?)-----END \\1-----", Pattern.DOTALL);

    final Path path;
    final String text;

    PemFile(Path path) {
        this.path = path;
        this.text = TextFile.read(path);
    }

    List<X509Certificate> certificates() {
        List<X509Certificate> found = new ArrayList<>();
        for (MatchResult block : blocks("CERTIFICATE")) {
            try {
                found.add((X509Certificate) CertificateFactory.getInstance("X.509")
                        .generateCertificate(new ByteArrayInputStream(content(block))));
            } catch (CertificateException e) {
                throw damaged(block.start());
            }
        }
        if (found.isEmpty()) {
            throw mistake("it has no BEGIN CERTIFICATE line; give the chain, such as certbot's fullchain.pem");
        }
        return found;
    }

    EncodedKey privateKey() {
        List<MatchResult> keys = blocks("(RSA |EC |ENCRYPTED )?PRIVATE KEY");
        if (keys.isEmpty()) {
            throw mistake(
                    "it has no BEGIN PRIVATE KEY line, or one for RSA or EC; give the key, such as certbot's privkey.pem");
        }
        MatchResult key = keys.get(0);
        if (key.group(1).startsWith("ENCRYPTED") || key.group(2).contains("Proc-Type:")) {
            throw mistake("the key has a passphrase; write it without one, with 'openssl pkey -in FILE -out NEW'");
        }
        return new EncodedKey(content(key), key.group(1).equals("PRIVATE KEY"));
    }

    private List<MatchResult> blocks(String label) {
        List<MatchResult> all = new ArrayList<>();
        Matcher matcher = BLOCK.matcher(text);
        // A chain that is cut short would otherwise be served without its end.
        for (int at = text.indexOf(BEGIN); at >= 0; at = text.indexOf(BEGIN, at + 1)) {
            if (!matcher.region(at, text.length()).lookingAt()
                    || matcher.group(2).contains(BEGIN)) {
                throw damaged(at);
            }
            all.add(matcher.toMatchResult());
        }
        return all.stream().filter(block -> block.group(1).matches(label)).toList();
    }

    private byte[] content(MatchResult block) {
        try {
            return Base64.getDecoder().decode(block.group(2).replaceAll("[\\h\\v]", ""));
        } catch (IllegalArgumentException quotesTheKey) {
            throw damaged(block.start());
        }
    }

    private IllegalArgumentException damaged(int offset) {
        long line = 1 + text.chars().limit(offset).filter(each -> each == '\n').count();
        return mistake("line " + line + ": the block that begins here is damaged or cut short; copy the file again");
    }

    IllegalArgumentException mistake(String problem) {
        return new IllegalArgumentException(path + ": " + problem);
    }
}
