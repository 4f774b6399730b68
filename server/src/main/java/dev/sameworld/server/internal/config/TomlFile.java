package dev.sameworld.server.internal.config;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.dataformat.toml.TomlMapper;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** The settings in a config file. Its paths start from its own folder. */
final class TomlFile {
    static final String BACKSLASH_CURE = "write a path with / or in 'single quotes'";

    private static final TomlMapper TOML = new TomlMapper();

    /** Finding a line takes the square of the file's length, so it gives up after parsing this much. */
    private static final int MOST_SEARCHED_CHARACTERS = 16 << 20;

    private static final int CHARACTERS_FOR_A_START = 4096;

    private final Path file;
    private final List<String> lines;
    private final List<Given> found = new ArrayList<>();

    private TomlFile(Path file, String text) {
        this.file = file;
        this.lines = text.lines().toList();
    }

    static List<Given> read(Path file) {
        String text;
        try {
            text = TextFile.read(file);
        } catch (IllegalArgumentException e) {
            throw new BadSetting(String.valueOf(e.getMessage()), false);
        }
        TomlFile toml = new TomlFile(file, text);
        try {
            toml.gather(List.of(), TOML.readTree(text + "\n"));
        } catch (JsonProcessingException e) {
            throw toml.malformed(e);
        }
        return toml.found;
    }

    private void gather(List<String> table, JsonNode members) {
        for (Map.Entry<String, JsonNode> member : members.properties()) {
            List<String> path =
                    Stream.concat(table.stream(), Stream.of(member.getKey())).toList();
            String key = String.join(".", path);
            JsonNode value = member.getValue();
            Optional<Setting<?>> setting =
                    Settings.all().stream().filter(row -> row.key().equals(key)).findFirst();
            if (setting.isPresent()) {
                found.add(new Given(setting.get(), value, file.resolveSibling(""), () -> place(path), false));
            } else if (value.isObject() && (!value.isEmpty() || keys().anyMatch(row -> row.startsWith(key + ".")))) {

                gather(path, value);
            } else {
                throw new BadSetting(place(path) + ": there is no such key; " + suggest(key), false);
            }
        }
    }

    private static Stream<String> keys() {
        return Settings.all().stream().map(Setting::key);
    }

    private static String suggest(String key) {
        List<String> within = keys().filter(row -> row.startsWith(key + ".")).toList();
        String nearest = within.isEmpty() ? Nearest.to(key, keys().toList()) : within.get(0);
        boolean belowATable = key.contains(".") && !nearest.contains(".");
        return "the nearest is " + nearest + (belowATable ? ", which goes above the first [table]" : "");
    }

    private String place(List<String> path) {
        int line = lineWhere(tree -> {
            JsonNode node = tree;
            for (String name : path) {
                node = node.path(name);
            }
            return !node.isMissingNode();
        });
        return at(line) + String.join(".", path);
    }

    private String at(int line) {
        return file + (line == 0 ? "" : ": line " + line) + ": ";
    }

    /**
     * The parser keeps no places, so it is given more and more of the file. This is the line after the longest start that is
     * whole and does not pass the test, or 0 if it is too far in to find.
     */
    private int lineWhere(Predicate<JsonNode> test) {
        int before = 0;
        StringBuilder start = new StringBuilder();
        for (int count = 1, searched = 0; count <= lines.size(); count++) {
            searched += CHARACTERS_FOR_A_START + start.length();
            if (searched > MOST_SEARCHED_CHARACTERS) {
                return 0;
            }
            JsonNode tree = parseOrMissing(start.append(lines.get(count - 1)).append('\n'));
            if (!tree.isMissingNode() && test.test(tree)) {
                break;
            }
            before = tree.isMissingNode() ? before : count;
        }
        return before + 1;
    }

    private static JsonNode parseOrMissing(StringBuilder text) {
        try {
            JsonNode tree = TOML.readTree(text.toString());
            return tree.isMissingNode() ? TOML.createObjectNode() : tree;
        } catch (JsonProcessingException unfinished) {
            return MissingNode.getInstance();
        }
    }

    /** The parser's own words may quote a value, and its place is often the line after. */
    private BadSetting malformed(JsonProcessingException error) {
        int number = lineWhere(tree -> false);
        String line =
                number > 0 && number <= lines.size() ? lines.get(number - 1).strip() : "";
        String said = String.valueOf(error.getOriginalMessage());
        String problem;
        if (line.startsWith("{")) {
            problem = "this is JSON; write TOML, with lines such as port = 7470";
        } else if (said.matches("(?s)(Duplicate|Table redefined|Path into existing|Object already).*")) {
            problem = "this key or table is set already; keep one of them";
        } else if (line.matches(".*[\u2018\u2019\u201c\u201d\u00a0].*")) {
            problem = "a word processor's quotes or spaces are not TOML; type plain ones";
        } else if (line.contains("\\")) {
            problem = "a backslash in double quotes starts an escape; " + BACKSLASH_CURE;
        } else {
            problem = "this is not TOML; write key = value, with text in quotes and each [ closed";
        }
        return new BadSetting(at(number) + problem, false);
    }
}
