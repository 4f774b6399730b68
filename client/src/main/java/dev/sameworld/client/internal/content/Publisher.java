package dev.sameworld.client.internal.content;

import static java.util.Objects.requireNonNull;

import dev.sameworld.internal.content.Manifest;
import dev.sameworld.internal.content.Names;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;

/**
 * Adds versions to a repository. A version exists from the moment that its manifest takes its name, and that comes after its files
 * are on disk. So a crash publishes all of it or none.
 */
public final class Publisher {
    /** Opens one file, as often as it is asked. */
    @FunctionalInterface
    public interface Source {
        InputStream open() throws IOException;
    }

    /** It is not new if the repository had just these files under this version already. */
    public record Published(Manifest manifest, String sha256, boolean isNew) {}

    private final Path root;

    /** One name will do under the lock, and what a crash leaves there is overwritten. */
    private final Path draft;

    public Publisher(Path repository) {
        this.root = repository.toAbsolutePath();
        this.draft = root.resolve(".draft");
    }

    /** Throws with one line that is fit to show. Publishing a version again with the same files mends any that are damaged. */
    public Published publish(String name, String version, Map<String, Source> files) throws IOException {
        Names.checkPackage(name, version);
        try {
            List<Manifest.Entry> entries = new ArrayList<>();
            for (Map.Entry<String, Source> file : files.entrySet()) {
                entries.add(Disk.measure(file.getKey(), file.getValue().open(), null));
            }
            Manifest manifest = new Manifest(name, version, entries);
            byte[] json = manifest.encode();
            refuseAnotherManifest();
            try (FolderLock lock = FolderLock.take(root, () -> {})) {
                return new Published(manifest, Manifest.hashOf(json), publish(manifest, json, files));
            }
        } catch (IllegalArgumentException unfit) {
            throw new Hopeless(
                    "cannot pack " + name + ": " + unfit.getMessage(), "rename or remove files to mend that");
        } catch (Hopeless explained) {
            throw explained;
        } catch (IOException e) {
            throw new Hopeless("cannot pack " + name + ": " + Disk.describe(e), "mend that, and pack it again");
        }
    }

    /** A web site's folder may have a manifest.json of its own. */
    private void refuseAnotherManifest() throws IOException {
        if (Files.exists(root.resolve(Manifest.FILE_NAME)) && !Files.isDirectory(root.resolve("packages"))) {
            throw new Hopeless(root + " has a manifest.json, but is not a repository", "choose another folder");
        }
    }

    private boolean publish(Manifest manifest, byte[] json, Map<String, Source> files) throws IOException {
        Path packages = root.resolve("packages");
        Path versions = packages.resolve(manifest.name());
        refuseOtherCase(packages, manifest.name());
        refuseOtherCase(versions, manifest.version());
        Path target = root.resolve(Manifest.address(manifest.name(), manifest.version()));
        boolean isNew = !Files.exists(target);
        if (!isNew && !Arrays.equals(json, Disk.readManifest(target))) {
            throw new Hopeless(
                    manifest.name() + " " + manifest.version() + " is published with other files, and can never change",
                    "choose a new version");
        }
        for (Manifest.Entry file : manifest.files()) {
            store(file, requireNonNull(files.get(file.path())));
        }
        Disk.syncFolder(Files.createDirectories(root.resolve("files")));
        Disk.syncFolder(root);
        if (isNew) {
            Disk.rename(Files.write(draft, json), target);
            for (Path folder : List.of(versions.resolve(manifest.version()), versions, packages, root)) {
                Disk.syncFolder(folder);
            }
        }
        Disk.rename(Files.write(draft, index(packages)), root.resolve(Manifest.FILE_NAME));
        return isNew;
    }

    private static void refuseOtherCase(Path folder, String label) throws IOException {
        for (Path sibling : Disk.list(folder)) {
            String other = DiskNames.nameOf(sibling);
            if (other.equalsIgnoreCase(label) && !other.equals(label)) {
                throw new Hopeless(
                        "the repository has " + other + ", which differs from " + label + " only in case",
                        "use that spelling, or another word");
            }
        }
    }

    private void store(Manifest.Entry file, Source source) throws IOException {
        Path target = root.resolve(file.address());
        if (Disk.holds(target, file)) {
            return;
        }
        try (OutputStream copy = Files.newOutputStream(draft)) {
            if (!Disk.measure(file.path(), source.open(), copy).equals(file)) {
                throw new Hopeless(Names.brief(file.path()) + " changed while it was packed", "pack it again");
            }
        }
        Disk.rename(draft, target);
    }

    /** A static host lists no folders. It is made from the versions themselves, so the next pack makes up for a crash. */
    private static byte[] index(Path packages) throws IOException {
        List<String> lines = new ArrayList<>();
        for (Path name : Disk.list(packages)) {
            for (Path version : Disk.list(name)) {
                byte[] json = Disk.readManifest(version.resolve(Manifest.FILE_NAME));
                if (json != null && Names.isLabel(DiskNames.nameOf(name)) && Names.isLabel(DiskNames.nameOf(version))) {
                    lines.add("    {\"name\": \"" + name.getFileName() + "\", \"version\": \"" + version.getFileName()
                            + "\", \"size\": " + json.length + ", \"sha256\": \"" + Manifest.hashOf(json) + "\"}");
                }
            }
        }
        return ("{\n  \"format\": " + Manifest.FORMAT + ",\n  \"packages\": [\n" + String.join(",\n", lines)
                        + "\n  ]\n}\n")
                .getBytes(StandardCharsets.UTF_8);
    }
}
