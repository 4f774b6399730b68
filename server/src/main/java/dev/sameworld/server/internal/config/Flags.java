package dev.sameworld.server.internal.config;

import com.fasterxml.jackson.databind.node.TextNode;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The settings on a command line. */
public final class Flags {
    public static final String CONFIG = "--config";

    private Flags() {}

    /** For a program with no parser of its own. Takes {@code --flag value} and {@code --flag=value}. */
    public static Map<String, String> parse(List<String> arguments) {
        List<String> names = new ArrayList<>(List.of(CONFIG));
        Settings.all().stream().filter(Setting::hasFlag).forEach(setting -> names.add(setting.flag()));
        Map<String, String> flags = new LinkedHashMap<>();
        for (Iterator<String> words = arguments.iterator(); words.hasNext(); ) {
            String[] halves = words.next().split("=", 2);
            String name = halves[0];
            if (!name.matches("--[\\w.-]+") || name.equals("--help")) {
                throw new BadSetting("each argument is --FLAG VALUE, with one of " + String.join(" ", names), true);
            } else if (!names.contains(name)) {
                throw new BadSetting(name + ": there is no such flag; the nearest is " + Nearest.to(name, names), true);
            }
            String value = halves.length == 2 ? halves[1] : words.hasNext() ? words.next() : "--";
            if (value.startsWith("--") || flags.put(name, value) != null) {
                throw new BadSetting(name + ": give it once, with one value", true);
            }
        }
        return flags;
    }

    static List<Given> read(Map<String, String> flags) {
        return Settings.all().stream()
                .filter(setting -> flags.containsKey(setting.flag()))
                .map(setting -> new Given(
                        setting, TextNode.valueOf(flags.get(setting.flag())), Path.of(""), setting::flag, true))
                .toList();
    }
}
