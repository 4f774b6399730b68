package dev.sameworld.internal.platform;

/** What a JVM has and Android lacks. */
public final class Platform {
    private Platform() {}

    /** Android has no annotations on types, even in the versions that have records. */
    public static boolean hasFullReflection() {
        return has("java.lang.reflect.AnnotatedType");
    }

    public static boolean hasWebSocket() {
        return has("java.net.http.WebSocket");
    }

    static boolean hasStackWalker() {
        return has("java.lang.StackWalker");
    }

    private static boolean has(String className) {
        try {
            Class.forName(className);
            return true;
        } catch (ClassNotFoundException e) {
            return false;
        }
    }
}
