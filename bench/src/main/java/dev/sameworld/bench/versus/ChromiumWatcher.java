package dev.sameworld.bench.versus;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.sameworld.bench.measure.FailedRun;
import dev.sameworld.bench.workload.Workload;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/** Serves watcher.js to a headless Chromium, and takes its figures. A page gets a fine clock only with headers that a game's server does not send. */
final class ChromiumWatcher {
    record Report(String runtime, List<ClientCosts.Frame> frames) {}

    private static final ObjectMapper JSON = new ObjectMapper();
    private static final String PAGE = "<script type=module src=watcher.js></script>";
    private static final int SPARE_SECONDS = 90;

    private final WatchedCrowd crowd;
    private final WatchedCrowd.Plan plan;
    private final CompletableFuture<Report> report = new CompletableFuture<>();

    private ChromiumWatcher(WatchedCrowd crowd, WatchedCrowd.Plan plan) {
        this.crowd = crowd;
        this.plan = plan;
    }

    static ClientCosts measure(String program, WatchedCrowd.Plan plan) throws IOException, InterruptedException {
        try (WatchedCrowd crowd = new WatchedCrowd()) {
            Report report = new ChromiumWatcher(crowd, plan).watch(program);
            return ClientCosts.of(report.runtime(), report.frames());
        }
    }

    private Report watch(String program) throws IOException, InterruptedException {
        HttpServer site = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        site.createContext("/", this::handle);
        site.start();
        try (Chromium browser =
                Chromium.open(program, "http://127.0.0.1:" + site.getAddress().getPort())) {
            browser.whenEnded(words -> fail("Chromium has ended: " + words));
            return report.get(plan.ticks() / Workload.TICK_RATE + SPARE_SECONDS, TimeUnit.SECONDS);
        } catch (ExecutionException e) {
            throw new FailedRun(String.valueOf(requireNonNull(e.getCause()).getMessage()), e);
        } catch (TimeoutException e) {
            throw new FailedRun("Chromium gave no figures in time", e);
        } finally {
            site.stop(0);
        }
    }

    private void fail(String why) {
        report.completeExceptionally(new FailedRun(why));
    }

    private void handle(HttpExchange exchange) {
        String path = exchange.getRequestURI().getPath();
        try (exchange) {
            byte[] answer = answer(path, exchange.getRequestBody().readAllBytes());
            exchange.getResponseHeaders().set("Content-Type", path.endsWith(".js") ? "text/javascript" : "text/html");
            exchange.getResponseHeaders().set("Cross-Origin-Opener-Policy", "same-origin");
            exchange.getResponseHeaders().set("Cross-Origin-Embedder-Policy", "require-corp");
            exchange.sendResponseHeaders(200, 0);
            exchange.getResponseBody().write(answer);
        } catch (IOException | RuntimeException e) {
            report.completeExceptionally(e);
        }
    }

    private byte[] answer(String path, byte[] body) throws IOException {
        switch (path) {
            case "/plan" -> {
                return JSON.writeValueAsBytes(Map.of("url", crowd.url(), "plan", plan));
            }
            case "/drawn" -> {
                return JSON.writeValueAsBytes(crowd.restsAt(List.of(JSON.readValue(body, Sighting[].class))));
            }
            case "/report" -> report.complete(JSON.readValue(body, Report.class));
            case "/failure" -> fail("the page failed: " + JSON.readValue(body, String.class));
            case "/watcher.js" -> {
                return resource("dev/sameworld/bench/versus/watcher.js");
            }
            default -> {
                return path.matches("/sameworld/[a-z0-9-]+\\.js")
                        ? resource(path.replace("/sameworld/", "dev/sameworld/web/"))
                        : PAGE.getBytes(StandardCharsets.UTF_8);
            }
        }
        return JSON.writeValueAsBytes(true);
    }

    private static byte[] resource(String name) throws IOException {
        try (InputStream in = ChromiumWatcher.class.getClassLoader().getResourceAsStream(name)) {
            if (in == null) {
                throw new FailedRun("the page asks for " + name + ", which is not in this build");
            }
            return in.readAllBytes();
        }
    }
}
