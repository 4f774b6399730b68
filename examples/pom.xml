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

  <artifactId>sameworld-examples</artifactId>
  <name>Sameworld examples</name>
  <description>Example games, written against the public API only.</description>

  <dependencies>
    <dependency>
      <groupId>dev.sameworld</groupId>
      <artifactId>sameworld-client</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.sameworld</groupId>
      <artifactId>sameworld-server</artifactId>
    </dependency>
    <dependency>
      <!-- VoxelRules.THREE has this version in its path. -->
      <groupId>org.webjars.npm</groupId>
      <artifactId>three</artifactId>
      <version>0.181.1</version>
      <scope>runtime</scope>
    </dependency>
    <dependency>
      <groupId>dev.sameworld</groupId>
      <artifactId>sameworld-testkit</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>ch.qos.logback</groupId>
      <artifactId>logback-classic</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>com.tngtech.archunit</groupId>
      <artifactId>archunit</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
