@echo off
rem Runs labgate on Windows. JAVA_HOME chooses Java, 17 or newer, and JAVA_OPTS adds options.
rem LABGATE_DRIVERS is a class path of further drivers.
setlocal
set "root=%~dp0.."
set "java=java"
if defined JAVA_HOME set "java=%JAVA_HOME%\bin\java.exe"
if defined JAVA_HOME if exist "%java%" goto found
if not defined JAVA_HOME where /q java && goto found
echo labgate: Java was not found. Install Java 17 or newer, or set JAVA_HOME to it. 1>&2
exit /b 2

:found
set "jars=%root%\lib\labgate.jar"
if defined LABGATE_DRIVERS set "jars=%jars%;%LABGATE_DRIVERS%"
set "more="
if /i "%~1"=="serve" set more="@%root%\config\jvm\serve.args"
if /i "%~1"=="stress" set more="@%root%\config\jvm\stress.args"
"%java%" "@%root%\config\jvm\all.args" -XX:+UseSerialGC %more% %JAVA_OPTS% -cp "%jars%" dev.labgate.internal.cli.Main %*
exit /b %errorlevel%
