package dev.sameworld.server.internal.net;

import dev.sameworld.server.internal.Threads;
import dev.sameworld.server.internal.page.Page;
import dev.sameworld.server.internal.page.Pages;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.netty.handler.codec.http.QueryStringDecoder;
import java.io.IOException;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.ThreadPoolExecutor;
import org.jspecify.annotations.Nullable;

/** Sends static files. They are read off the event loops, a piece at a time and only as fast as the peer takes them. */
@SuppressWarnings("FutureReturnValueIgnored")
public final class PageSender {
    private static final int THREADS = 2;
    private static final int MAX_WAITING_READS = 16_384;
    private static final int PIECE_BYTES = 64 << 10;

    private final Pages pages;
    private final ThreadPoolExecutor readers;

    public PageSender(Pages pages, ThreadFactory threads) {
        this.pages = pages;
        this.readers = Threads.pool(THREADS, MAX_WAITING_READS, threads);
    }

    public void send(Exchange exchange, String path) {
        if (Pages.isForAnyOrigin(path)) {
            exchange.headers.set(HttpHeaderNames.ACCESS_CONTROL_ALLOW_ORIGIN, "*");
        }
        offLoop(exchange, () -> {
            Page page = pages.open(path);
            if (page != null) {
                begin(exchange, page, () -> new Download(exchange, page, null).begin());
            } else if (!path.endsWith("/") && pages.exists(path + "/")) {
                exchange.onLoop(() -> addSlash(exchange));
            } else {
                exchange.onLoop(() -> exchange.answer(HttpResponseStatus.NOT_FOUND, "there is no such page"));
            }
        });
    }

    /** Sends a file that never changes, so that it may be cached for good, and its ranges always fit together. */
    void sendImmutable(Exchange exchange, String path) {
        offLoop(exchange, () -> {
            Page page = pages.open(path);
            if (page == null) {
                exchange.onLoop(() -> exchange.answer(HttpResponseStatus.NOT_FOUND, "there is no such file"));
            } else {
                begin(exchange, page, () -> beginImmutable(exchange, page));
            }
        });
    }

    private void beginImmutable(Exchange exchange, Page page) {
        ByteRange range = ByteRange.of(exchange.request.headers().get(HttpHeaderNames.RANGE), page.length());
        exchange.headers.set(HttpHeaderNames.ACCEPT_RANGES, "bytes");
        if (range != null) {
            exchange.headers.set(HttpHeaderNames.CONTENT_RANGE, range.contentRange(page.length()));
        }
        if (range != null && range.length() == 0) {
            page.close();
            exchange.answer(HttpResponseStatus.REQUESTED_RANGE_NOT_SATISFIABLE, "the file is shorter than that");
        } else {
            exchange.headers.set(HttpHeaderNames.CACHE_CONTROL, "public, max-age=31536000, immutable, no-transform");
            new Download(exchange, page, range).begin();
        }
    }

    /** Without the slash, a page's relative links would point beside its folder. */
    private static void addSlash(Exchange exchange) {
        QueryStringDecoder url = new QueryStringDecoder(exchange.request.uri());
        String query = url.rawQuery();
        boolean keepQuery = query.matches("\\p{Graph}+");
        // It is relative, as a proxy may have taken a prefix off the path.
        String folder = "." + url.rawPath().substring(url.rawPath().lastIndexOf('/'));
        exchange.headers.set(HttpHeaderNames.LOCATION, folder + "/" + (keepQuery ? "?" + query : ""));
        exchange.answer(HttpResponseStatus.FOUND, "the address ends with a slash");
    }

    private static void begin(Exchange exchange, Page page, Runnable respond) {
        if (!exchange.onLoop(respond)) {
            page.close();
        }
    }

    private void offLoop(Exchange exchange, Runnable read) {
        try {
            readers.execute(exchange.lease.whileOpen(read));
        } catch (RejectedExecutionException busy) {
            exchange.lease.channel.close();
        }
    }

    public void close() {
        readers.shutdown();
    }

    /** Passes back and forth between a reader and the event loop, and is only ever on one of them. */
    private final class Download {
        private final Exchange exchange;
        private final Page page;
        private final HttpResponseStatus status;
        private long bytesToSkip;
        private long bytesLeft;

        Download(Exchange exchange, Page page, @Nullable ByteRange range) {
            this.exchange = exchange;
            this.page = page;
            this.status = range == null ? HttpResponseStatus.OK : HttpResponseStatus.PARTIAL_CONTENT;
            this.bytesToSkip = range == null ? 0 : range.start();
            this.bytesLeft = range == null ? page.length() : range.length();
        }

        void begin() {
            exchange.begin(status, page.contentType(), bytesLeft);
            bytesLeft = exchange.wantsHeadOnly() ? 0 : bytesLeft;
            askForMore();
        }

        private void askForMore() {
            try {
                readers.execute(this::read);
            } catch (RejectedExecutionException busy) {
                abandon();
            }
        }

        private void read() {
            try {
                page.skip(bytesToSkip);
                bytesToSkip = 0;
                byte[] piece = page.read((int) Math.min(PIECE_BYTES, bytesLeft));
                bytesLeft -= piece.length;
                if (!exchange.onLoop(() -> write(piece))) {
                    page.close();
                }
            } catch (IOException e) {
                abandon();
            }
        }

        private void write(byte[] piece) {
            if (bytesLeft == 0) {
                page.close();
                exchange.end(piece);
                return;
            }
            exchange.write(piece).addListener(written -> {
                if (written.isSuccess()) {
                    askForMore();
                } else {
                    abandon();
                }
            });
        }

        /** The length has been promised, so only a cut can say that the rest is not coming. */
        private void abandon() {
            page.close();
            exchange.lease.channel.close();
        }
    }
}
