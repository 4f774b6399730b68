package dev.sameworld.cli;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** A plain web server that knows nothing of packages. It ignores ranges, unless a test has it answer otherwise. */
final class StaticHost implements AutoCloseable {
    interface Answer {
        void send(HttpExchange exchange, byte[] file) throws Exception;
    }

    /** Each path, and its range if it had one. */
    final List<String> requests = new CopyOnWriteArrayList<>();

    /** For every file but manifests. */
    volatile Answer answer = StaticHost::whole;

    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final HttpServer server;

    StaticHost(Path folder) throws IOException {
        server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.setExecutor(threads);
        server.createContext("/some/prefix/", exchange -> {
            String path = exchange.getRequestURI().getPath().substring("/some/prefix/".length());
            String range = exchange.getRequestHeaders().getFirst("Range");
            requests.add(range == null ? path : path + " " + range);
            try {
                if (!Files.isRegularFile(folder.resolve(path))) {
                    exchange.sendResponseHeaders(404, -1);
                } else if (path.startsWith("files/")) {
                    answer.send(exchange, Files.readAllBytes(folder.resolve(path)));
                } else {
                    whole(exchange, Files.readAllBytes(folder.resolve(path)));
                }
                exchange.close();
            } catch (Exception e) {
                throw new IOException("this cuts the connection", e);
            }
        });
        server.start();
    }

    static void whole(HttpExchange exchange, byte[] file) throws IOException {
        exchange.sendResponseHeaders(200, file.length);
        exchange.getResponseBody().write(file);
    }

    /** Promises the rest of the file, from where it is asked for if it heeds that, and sends no more than so much. */
    static void part(HttpExchange exchange, byte[] file, boolean heedsRange, int most) throws IOException {
        String range = heedsRange ? exchange.getRequestHeaders().getFirst("Range") : null;
        int start = range == null ? 0 : Integer.parseInt(range.replaceAll("\\D", ""));
        exchange.getResponseHeaders()
                .set("Content-Range", "bytes " + start + "-" + (file.length - 1) + "/" + file.length);
        exchange.sendResponseHeaders(range == null ? 200 : 206, file.length - start);
        exchange.getResponseBody().write(Arrays.copyOfRange(file, start, Math.min(file.length, start + most)));
        exchange.getResponseBody().flush();
    }

    static Answer cutAfter(int bytes, boolean heedsRange) {
        return (exchange, file) -> {
            part(exchange, file, heedsRange, bytes);
            exchange.getResponseBody().close();
        };
    }

    String url() {
        return "http://127.0.0.1:" + server.getAddress().getPort() + "/some/prefix";
    }

    List<String> fileRequests() {
        return requests.stream().filter(path -> path.startsWith("files/")).toList();
    }

    @Override
    public void close() {
        server.stop(0);
        threads.shutdownNow();
    }
}
