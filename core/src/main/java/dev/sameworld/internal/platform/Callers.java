package dev.sameworld.internal.platform;

import java.util.Arrays;
import java.util.Optional;
import java.util.function.Predicate;

/** Finds a frame of this thread's stack. A JVM decodes only as far as that frame, and Android the whole stack. */
public final class Callers {
    private static final boolean WALKS = Platform.hasStackWalker();

    private Callers() {}

    /** The innermost frame whose class has a name that passes the test. */
    public static Optional<StackTraceElement> first(Predicate<String> className) {
        return WALKS
                ? Walker.first(className)
                : Arrays.stream(new Throwable().getStackTrace())
                        .filter(frame -> className.test(frame.getClassName()))
                        .findFirst();
    }

    @NotOnAndroid
    private static final class Walker {
        private static final StackWalker WALKER = StackWalker.getInstance();

        static Optional<StackTraceElement> first(Predicate<String> className) {
            return WALKER.walk(frames -> frames.filter(frame -> className.test(frame.getClassName()))
                    .findFirst()
                    .map(StackWalker.StackFrame::toStackTraceElement));
        }
    }
}
