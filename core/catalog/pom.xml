<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent><groupId>tagjoin</groupId><artifactId>tagjoin-core</artifactId><version>0.3.0</version></parent>
  <artifactId>tagjoin-core-catalog</artifactId>
  <description>Iceberg's catalogs, files and types, for reading a table and for committing to one.</description>

  <dependencies>
    <dependency>
      <groupId>tagjoin</groupId><artifactId>tagjoin-core-formats</artifactId><version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>org.apache.iceberg</groupId><artifactId>iceberg-core</artifactId><version>${iceberg.version}</version>
    </dependency>
    <!-- Without Hive's client, which must be the cluster's own. -->
    <dependency>
      <groupId>org.apache.iceberg</groupId><artifactId>iceberg-hive-metastore</artifactId><version>${iceberg.version}</version>
      <scope>runtime</scope>
    </dependency>
    <dependency>
      <groupId>org.xerial</groupId><artifactId>sqlite-jdbc</artifactId>
      <scope>runtime</scope>
    </dependency>
  </dependencies>
</project>
