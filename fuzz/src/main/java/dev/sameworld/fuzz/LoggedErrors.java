package dev.sameworld.fuzz;

import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.Logger;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.classic.spi.ThrowableProxy;
import ch.qos.logback.core.AppenderBase;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.slf4j.LoggerFactory;

/** Takes the place of the log. A server outlives its own faults by logging them, so that is where they show. */
final class LoggedErrors extends AppenderBase<ILoggingEvent> {
    private static final Queue<Throwable> ERRORS = new ConcurrentLinkedQueue<>();

    static {
        Logger root = (Logger) LoggerFactory.getLogger(Logger.ROOT_LOGGER_NAME);
        LoggedErrors appender = new LoggedErrors();
        appender.start();
        root.detachAndStopAllAppenders();
        root.setLevel(Level.WARN);
        root.addAppender(appender);
    }

    private LoggedErrors() {}

    static List<Throwable> take() {
        List<Throwable> taken = new ArrayList<>();
        for (Throwable error; (error = ERRORS.poll()) != null; ) {
            taken.add(error);
        }
        return taken;
    }

    @Override
    protected void append(ILoggingEvent event) {
        if (event.getThrowableProxy() instanceof ThrowableProxy thrown) {
            ERRORS.add(thrown.getThrowable());
        }
    }
}
