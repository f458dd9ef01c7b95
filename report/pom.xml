<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent><groupId>tagjoin</groupId><artifactId>tagjoin</artifactId><version>0.3.0</version></parent>
  <artifactId>tagjoin-report</artifactId>
  <description>The report, its page, the advice in them, and the checks against earlier nights.</description>
  <properties>
    <may.depend.on>tagjoin:tagjoin-validate</may.depend.on>
  </properties>
  <dependencies>
    <dependency>
      <groupId>tagjoin</groupId><artifactId>tagjoin-validate</artifactId><version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>com.samskivert</groupId><artifactId>jmustache</artifactId><version>1.16</version>
    </dependency>
    <dependency>
      <groupId>org.apache.hadoop</groupId><artifactId>hadoop-client-api</artifactId>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>org.apache.hadoop</groupId><artifactId>hadoop-client-runtime</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.slf4j</groupId><artifactId>slf4j-reload4j</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
