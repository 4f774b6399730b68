package dev.sameworld.client.internal.content;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;

/** The files of a folder that is to be packed. */
public final class PackageFolder {
    /** What tools and file managers leave behind. Publishing it would leak history, and vary the hash. */
    private static final Pattern LITTER =
            Pattern.compile("(?i)\\.(git|hg|svn|DS_Store)|\\._.*|__MACOSX|Thumbs\\.db|desktop\\.ini");

    private final Path root;
    private final Map<String, Publisher.Source> files = new TreeMap<>();
    private final List<String> leftOut = new ArrayList<>();
    private final Set<Path> entered = new HashSet<>();

    private PackageFolder(Path root) {
        this.root = root;
    }

    /** Throws with one line that is fit to show. */
    public static PackageFolder read(Path folder, Path repository) throws IOException {
        if (!Files.isDirectory(folder)) {
            throw new Hopeless(folder + " is not a folder", "give the one that holds the package's files");
        }
        try {
            PackageFolder found = new PackageFolder(folder.toRealPath());
            if (realPathToBe(repository.toAbsolutePath()).startsWith(found.root)) {
                throw new Hopeless("the repository " + repository + " is inside " + folder, "put it elsewhere");
            }
            found.enter(found.root, "");
            if (found.files.isEmpty()) {
                throw new Hopeless(folder + " has no files", "give the folder that holds the package's");
            }
            return found;
        } catch (Hopeless explained) {
            throw explained;
        } catch (IOException e) {
            throw new Hopeless("cannot read " + folder + ": " + Disk.describe(e), "mend or remove that");
        }
    }

    private static Path realPathToBe(Path path) throws IOException {
        Path parent = path.getParent();
        return parent == null || Files.exists(path)
                ? path.toRealPath()
                : realPathToBe(parent).resolve(path.getFileName()).normalize();
    }

    private void enter(Path folder, String prefix) throws IOException {
        if (!entered.add(folder)) {
            throw new Hopeless("the link " + prefix + " leads to a folder that holds it", "remove it");
        }
        for (Path child : Disk.list(folder)) {
            String name = DiskNames.nameOf(child);
            if (LITTER.matcher(name).matches()) {
                leftOut.add(prefix + name);
            } else {
                add(child.toRealPath(), prefix + name);
            }
        }
        entered.remove(folder);
    }

    private void add(Path real, String path) throws IOException {
        if (!real.startsWith(root)) {
            throw new Hopeless("the link " + path + " leads out of the folder", "put a copy in its place");
        } else if (Files.isDirectory(real)) {
            enter(real, path + "/");
        } else if (Files.isRegularFile(real)) {
            files.put(path, () -> Files.newInputStream(real));
        } else {
            throw new Hopeless(path + " is neither a file nor a folder", "remove it");
        }
    }

    public Map<String, Publisher.Source> files() {
        return files;
    }

    public List<String> leftOut() {
        return leftOut;
    }
}
