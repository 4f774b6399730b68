package dev.sameworld.server.internal.config;

import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Path;
import java.util.function.Supplier;

/** A value as one source has it. It is no record, so that it cannot print a secret. */
final class Given {
    final Setting<?> setting;
    final JsonNode value;

    /** Where its paths start. */
    final Path folder;

    /** Such as {@code server.toml: line 3: port}, {@code SAMEWORLD_PORT} or {@code --port}. */
    final Supplier<String> place;

    private final boolean inArguments;

    Given(Setting<?> setting, JsonNode value, Path folder, Supplier<String> place, boolean inArguments) {
        this.setting = setting;
        this.value = value;
        this.folder = folder;
        this.place = place;
        this.inArguments = inArguments;
    }

    BadSetting mistake(String problem) {
        return new BadSetting(place.get() + ": " + problem, inArguments);
    }

    /** Whatever the work refuses is laid at this value's door. */
    <T> T blame(Supplier<T> work) {
        try {
            return work.get();
        } catch (BadSetting placed) {
            throw placed;
        } catch (IllegalArgumentException e) {
            throw mistake(String.valueOf(e.getMessage()));
        }
    }
}
