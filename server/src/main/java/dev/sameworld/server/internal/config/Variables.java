package dev.sameworld.server.internal.config;

import com.fasterxml.jackson.databind.node.TextNode;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;

/** The settings in a process's environment. */
final class Variables {
    static final String CONFIG = "SAMEWORLD_CONFIG";

    /** The config file's name, the test scripts' folder, and what Kubernetes sets for a service that is named after us. */
    private static final Pattern NOT_SETTINGS = Pattern.compile(
            "SAMEWORLD_(CONFIG|TOOLS|(\\w+_)?(SERVICE_(HOST|PORT\\w*)|PORT_\\d+_(TCP|UDP)\\w*))=.*|\\w+_PORT=(tcp|udp)://.*",
            Pattern.DOTALL);

    private Variables() {}

    /** An empty variable is not set, as that is what a container gets for one that its host lacks. */
    static List<Given> read(Map<String, String> environment) {
        List<String> names = new ArrayList<>(List.of(CONFIG));
        Settings.all().forEach(setting -> names.add(setting.variable()));
        List<Given> found = new ArrayList<>();
        new TreeMap<>(environment).forEach((name, value) -> {
            if (!name.startsWith(Setting.VARIABLE_PREFIX)
                    || value.isBlank()
                    || NOT_SETTINGS.matcher(name + "=" + value).matches()) {
                return;
            }
            Setting<?> setting = Settings.all().stream()
                    .filter(row -> row.variable().equals(name))
                    .findFirst()
                    .orElseThrow(() -> new BadSetting(
                            name + ": there is no such variable; the nearest is " + Nearest.to(name, names), false));
            // A file of variables that was saved on Windows leaves a carriage return on each.
            found.add(new Given(setting, TextNode.valueOf(value.strip()), Path.of(""), () -> name, false));
        });
        return found;
    }
}
