package dev.sameworld.server.internal.page;

import java.util.Locale;

/** What a game's pages are made of. The JDK's own table varies by version, and lacks modules and WebAssembly. */
final class ContentTypes {
    private ContentTypes() {}

    static String of(String fileName) {
        String extension = fileName.substring(fileName.lastIndexOf('.') + 1).toLowerCase(Locale.ROOT);
        return switch (extension) {
            case "html", "htm" -> "text/html; charset=utf-8";
            case "js", "mjs" -> "text/javascript; charset=utf-8";
            case "css" -> "text/css; charset=utf-8";
            case "txt", "md", "glsl", "wgsl" -> "text/plain; charset=utf-8";
            case "json", "map" -> "application/json";
            case "webmanifest" -> "application/manifest+json";
            case "wasm", "xml", "pdf", "zip" -> "application/" + extension;
            case "png", "gif", "webp", "avif", "ktx2" -> "image/" + extension;
            case "jpg", "jpeg" -> "image/jpeg";
            case "svg" -> "image/svg+xml";
            case "ico" -> "image/x-icon";
            case "woff", "woff2", "ttf", "otf" -> "font/" + extension;
            case "mp3" -> "audio/mpeg";
            case "ogg", "opus" -> "audio/ogg";
            case "wav", "flac" -> "audio/" + extension;
            case "mp4", "webm" -> "video/" + extension;
            case "gltf" -> "model/gltf+json";
            case "glb" -> "model/gltf-binary";
            default -> "application/octet-stream";
        };
    }
}
