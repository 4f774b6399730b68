package dev.sameworld.internal.content;

import dev.sameworld.Content;
import dev.sameworld.ContentPin;
import java.io.IOException;
import java.lang.ref.WeakReference;
import java.util.HashMap;
import java.util.Map;

/** Loads a game's packages, and has its rooms share one copy of each for as long as any holds it. */
public final class Library {
    private final ContentPlan plan;
    private final Map<ContentPin, WeakReference<MemoryContent>> held = new HashMap<>();

    public Library(ContentPlan plan) {
        this.plan = plan;
    }

    /** Blocks. The source is asked every time, as players cannot fetch a package that has gone from it. */
    public MemoryContent load(ContentPin wanted) throws IOException {
        Content content = plan.source().load(wanted.name(), wanted.version());
        if (!satisfies(content.pin(), wanted)) {
            throw new IOException("the source has other files under that name and version than the room pinned; "
                    + "restore the package whose manifest has the SHA-256 " + wanted.sha256());
        }
        return share(content);
    }

    public static boolean satisfies(ContentPin found, ContentPin wanted) {
        return found.name().equals(wanted.name())
                && found.version().equals(wanted.version())
                && (wanted.sha256().isEmpty() || found.sha256().equals(wanted.sha256()));
    }

    private synchronized MemoryContent share(Content content) {
        WeakReference<MemoryContent> earlier = held.get(content.pin());
        MemoryContent copy = earlier == null ? null : earlier.get();
        if (copy == null) {
            copy = MemoryContent.copyOf(content, plan.forRules());
            held.values().removeIf(reference -> reference.get() == null);
            held.put(content.pin(), new WeakReference<>(copy));
        }
        return copy;
    }
}
