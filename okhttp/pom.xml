<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0"
         xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.sameworld</groupId>
    <artifactId>sameworld-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>sameworld-okhttp</artifactId>
  <name>Sameworld OkHttp</name>
  <description>The Java client for Android, with OkHttp's WebSocket.</description>

  <properties>
    <tests.heap>${edges.heap}</tests.heap>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.sameworld</groupId>
      <artifactId>sameworld-client</artifactId>
    </dependency>
    <dependency>
      <!-- Gradle turns this name into the build for Android or for a JVM. To Maven it is an empty jar. -->
      <groupId>com.squareup.okhttp3</groupId>
      <artifactId>okhttp</artifactId>
    </dependency>
    <dependency>
      <!-- Not passed on, as its classes would clash with those of the build for Android. -->
      <groupId>com.squareup.okhttp3</groupId>
      <artifactId>okhttp-jvm</artifactId>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <!-- The compiler needs these two, which OkHttp brings only for running. -->
      <groupId>com.squareup.okio</groupId>
      <artifactId>okio-jvm</artifactId>
      <version>3.18.1</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>org.jetbrains.kotlin</groupId>
      <artifactId>kotlin-stdlib</artifactId>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>com.squareup.okhttp3</groupId>
      <artifactId>okhttp-tls</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <profiles>
    <profile>
      <id>lint</id>
      <build>
        <plugins>
          <plugin>
            <groupId>org.codehaus.mojo</groupId>
            <artifactId>animal-sniffer-maven-plugin</artifactId>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
