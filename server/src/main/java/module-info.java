/** The game server. */
module dev.sameworld.server {
    requires transitive dev.sameworld.client;
    requires com.fasterxml.jackson.databind;
    requires com.fasterxml.jackson.dataformat.toml;
    requires com.nimbusds.jose.jwt;
    requires com.zaxxer.hikari;
    requires dev.sameworld.web;
    requires io.netty.buffer;
    requires io.netty.codec;
    requires io.netty.codec.http;
    requires io.netty.common;
    requires io.netty.handler;
    requires io.netty.transport;
    requires io.netty.transport.classes.epoll;
    requires io.netty.transport.unix.common;
    requires flyway.core;
    requires java.management;
    requires java.sql;
    requires micrometer.core;
    requires micrometer.registry.prometheus;
    requires org.slf4j;
    requires org.xerial.sqlitejdbc;

    uses dev.sameworld.server.internal.cluster.Node.Provider;

    exports dev.sameworld.server;
    exports dev.sameworld.server.internal to
            dev.sameworld.cli;
    exports dev.sameworld.server.internal.config to
            dev.sameworld.cli;
    exports dev.sameworld.server.internal.admin to
            dev.sameworld.cli;
    exports dev.sameworld.server.internal.content to
            dev.sameworld.cli;
    exports dev.sameworld.server.internal.isle to
            dev.sameworld.cli;
    exports dev.sameworld.server.internal.json to
            dev.sameworld.cli;
    exports dev.sameworld.server.internal.tls to
            dev.sameworld.cli;
    exports dev.sameworld.server.internal.store to
            dev.sameworld.cli;
}
