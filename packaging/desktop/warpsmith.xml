<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-warpsmith-study">
    <comment>Warpsmith study</comment>
    <comment xml:lang="de">Warpsmith-Studie</comment>
    <comment xml:lang="zh_CN">Warpsmith 研究</comment>
    <sub-class-of type="application/vnd.sqlite3"/>
    <icon name="warpsmith"/>
    <glob pattern="*.warp"/>
    <!-- An SQLite file with our application_id. -->
    <magic priority="60">
      <match type="string" offset="0" value="SQLite format 3">
        <match type="string" offset="68" value="WARP"/>
      </match>
    </magic>
  </mime-type>
</mime-info>
