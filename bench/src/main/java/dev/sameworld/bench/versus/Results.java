package dev.sameworld.bench.versus;

import static dev.sameworld.bench.versus.ContestCommand.JSON;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sameworld.bench.measure.FailedRun;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** A file with the latest result of each benchmark, under its name. */
final class Results {
    private Results() {}

    static ObjectNode readIfThere(Path file) {
        try {
            if (!Files.exists(file)) {
                return JSON.createObjectNode();
            } else if (JSON.readTree(Files.readString(file)) instanceof ObjectNode results) {
                return results;
            }
            throw new FailedRun(file + " holds no JSON object; name a file that --save wrote");
        } catch (JsonProcessingException e) {
            throw new FailedRun(file + " is not JSON; name a file that --save wrote", e);
        } catch (IOException e) {
            throw new FailedRun(file + " cannot be read: " + e, e);
        }
    }

    static void save(Path file, String benchmark, ObjectNode result) throws IOException {
        Files.writeString(file, readIfThere(file).set(benchmark, result).toPrettyString() + "\n");
    }
}
