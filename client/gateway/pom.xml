<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>org.veilsearch</groupId>
    <artifactId>veilsearch-parent</artifactId>
    <version>0.2.0</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>

  <artifactId>veilsearch-gateway</artifactId>
  <description>Plain REST and a web page over the SDK</description>

  <properties>
    <module.name>org.veilsearch.gateway</module.name>
    <!-- It has no public classes to describe. -->
    <maven.javadoc.skip>true</maven.javadoc.skip>
    <!-- The build waits for this module alone, so two classes of tests run at once. -->
    <forkCount>2</forkCount>
  </properties>

  <dependencyManagement>
    <dependencies>
      <dependency>
        <groupId>org.springframework.boot</groupId>
        <artifactId>spring-boot-dependencies</artifactId>
        <version>${spring-boot.version}</version>
        <type>pom</type>
        <scope>import</scope>
      </dependency>
    </dependencies>
  </dependencyManagement>

  <dependencies>
    <dependency>
      <groupId>org.veilsearch</groupId>
      <artifactId>veilsearch-sdk</artifactId>
    </dependency>
    <dependency>
      <groupId>org.veilsearch</groupId>
      <artifactId>veilsearch-ingest</artifactId>
    </dependency>
    <dependency>
      <groupId>org.veilsearch</groupId>
      <artifactId>veilsearch-web</artifactId>
    </dependency>
    <dependency>
      <groupId>org.springframework.boot</groupId>
      <artifactId>spring-boot-starter-webmvc</artifactId>
    </dependency>
    <dependency>
      <groupId>org.springdoc</groupId>
      <artifactId>springdoc-openapi-starter-webmvc-ui</artifactId>
    </dependency>
    <dependency>
      <groupId>org.veilsearch</groupId>
      <artifactId>veilsearch-service</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.veilsearch</groupId>
      <artifactId>veilsearch-service</artifactId>
      <type>test-jar</type>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
