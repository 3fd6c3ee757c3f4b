<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <!-- It has no parent, so that importing it sets the versions of our own artifacts alone. -->
  <groupId>org.veilsearch</groupId>
  <artifactId>veilsearch-bom</artifactId>
  <version>0.2.0</version>
  <packaging>pom</packaging>
  <description>The versions of Veilsearch's libraries</description>

  <dependencyManagement>
    <dependencies>
      <dependency>
        <groupId>org.veilsearch</groupId>
        <artifactId>veilsearch-core</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>org.veilsearch</groupId>
        <artifactId>veilsearch-peks</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>org.veilsearch</groupId>
        <artifactId>veilsearch-pre</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>org.veilsearch</groupId>
        <artifactId>veilsearch-fhe</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>org.veilsearch</groupId>
        <artifactId>veilsearch-search</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>org.veilsearch</groupId>
        <artifactId>veilsearch-protocol</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>org.veilsearch</groupId>
        <artifactId>veilsearch-web</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>org.veilsearch</groupId>
        <artifactId>veilsearch-service</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>org.veilsearch</groupId>
        <artifactId>veilsearch-sdk</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>org.veilsearch</groupId>
        <artifactId>veilsearch-ingest</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>org.veilsearch</groupId>
        <artifactId>veilsearch-starter</artifactId>
        <version>${project.version}</version>
      </dependency>
    </dependencies>
  </dependencyManagement>

  <build>
    <pluginManagement>
      <plugins>
        <plugin>
          <artifactId>maven-install-plugin</artifactId>
          <version>3.1.4</version>
        </plugin>
        <plugin>
          <groupId>com.diffplug.spotless</groupId>
          <artifactId>spotless-maven-plugin</artifactId>
          <version>3.11.0</version>
        </plugin>
      </plugins>
    </pluginManagement>
  </build>
</project>
