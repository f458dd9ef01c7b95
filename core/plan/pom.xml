<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent><groupId>tagjoin</groupId><artifactId>tagjoin-core</artifactId><version>0.3.0</version></parent>
  <artifactId>tagjoin-core-plan</artifactId>
  <description>The steps of a job with every name resolved, and what the stages hand each other.</description>
  <dependencies>
    <dependency>
      <groupId>tagjoin</groupId><artifactId>tagjoin-core-formats</artifactId><version>${project.version}</version>
    </dependency>
  </dependencies>
</project>
