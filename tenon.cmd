@echo off
rem Builds Tenon on first use, then starts it. After changing a source, run: mvn -Dquick -DskipTests package
setlocal
set "TENON_HOME=%~dp0."
set "TENON_JAR=%~dp0app\target\tenon.jar"
if not exist "%TENON_JAR%" call mvn -B -q -f "%~dp0pom.xml" -Dquick -Dmaven.test.skip package 1>&2 || exit /b 2
call "%~dp0app\src\main\dist\bin\tenon.cmd" %*
exit /b %ERRORLEVEL%
