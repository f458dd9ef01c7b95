<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent><groupId>tagjoin</groupId><artifactId>tagjoin-core</artifactId><version>0.3.0</version></parent>
  <artifactId>tagjoin-core-common</artifactId>
  <description>Messages, errors and JSON.</description>
  <dependencies>
    <dependency>
      <groupId>commons-io</groupId><artifactId>commons-io</artifactId>
    </dependency>
    <dependency>
      <groupId>org.apache.commons</groupId><artifactId>commons-lang3</artifactId>
    </dependency>
    <dependency>
      <groupId>org.apache.commons</groupId><artifactId>commons-text</artifactId><version>1.15.0</version>
    </dependency>
    <dependency>
      <groupId>com.google.code.gson</groupId><artifactId>gson</artifactId>
    </dependency>
  </dependencies>
</project>
