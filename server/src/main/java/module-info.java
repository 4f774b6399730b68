/** The game server. */
module dev.sameworld.server {
    requires transitive dev.sameworld.client;
    requires dev.sameworld.web;
    requires io.netty.buffer;
    requires io.netty.codec;
    requires io.netty.codec.http;
    requires io.netty.common;
    requires io.netty.transport;
    requires io.netty.transport.classes.epoll;
    requires org.slf4j;

    exports dev.sameworld.server;
}
