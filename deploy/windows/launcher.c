// Ojama.exe: runs the game with no console to be seen, and shows its last words if it fails.
//
// The game gets a hidden console rather than none, so that the processes that it starts share
// that one and open none of their own. There is no C library here, only Windows.

#define WIN32_LEAN_AND_MEAN
#include <windows.h>
#include <shlwapi.h>

enum { LONGEST_COMMAND = 32767, LAST_BYTES = 1200 };

static WCHAR python[LONGEST_COMMAND], command[LONGEST_COMMAND];

_Noreturn static void fail(const WCHAR *english, const WCHAR *japanese, const WCHAR *cause) {
    static WCHAR text[2 * LAST_BYTES];
    BOOL is_japanese = PRIMARYLANGID(GetUserDefaultUILanguage()) == LANG_JAPANESE;
    StrCatBuffW(text, is_japanese ? japanese : english, ARRAYSIZE(text));
    StrCatBuffW(text, L"\n\n", ARRAYSIZE(text));
    StrCatBuffW(text, cause, ARRAYSIZE(text));
    MessageBoxW(NULL, text, L"Ojama", MB_ICONERROR | MB_SETFOREGROUND);
    ExitProcess(1);
}

_Noreturn static void fail_to_start(void) {
    static WCHAR cause[LAST_BYTES];
    DWORD flags = FORMAT_MESSAGE_FROM_SYSTEM | FORMAT_MESSAGE_IGNORE_INSERTS;
    FormatMessageW(flags, NULL, GetLastError(), 0, cause, ARRAYSIZE(cause), NULL);
    fail(L"Ojama could not start.", L"Ojamaを起動できませんでした。", cause);
}

static void find_python(void) {
    GetModuleFileNameW(NULL, python, ARRAYSIZE(python));
    PathRemoveFileSpecW(python);
    StrCatBuffW(python, L"\\python\\python.exe", ARRAYSIZE(python));
    if (!PathFileExistsW(python)) {
        fail(L"Ojama needs the folders that came with it. Right-click the zip, choose Extract All, "
             L"and double-click Ojama in the new folder.",
             L"Ojamaには同梱のフォルダーが必要です。zipファイルを右クリックして「すべて展開」を選び、"
             L"展開したフォルダーのOjamaをダブルクリックしてください。",
             L"");
    }
}

// A file for the game's output, which goes when the last process has closed it.
static HANDLE open_output(void) {
    static WCHAR folder[MAX_PATH + 1], path[MAX_PATH];
    static SECURITY_ATTRIBUTES inherited = {.nLength = sizeof inherited, .bInheritHandle = TRUE};
    GetTempPathW(ARRAYSIZE(folder), folder);
    if (!GetTempFileNameW(folder, L"oja", 0, path)) fail_to_start();
    HANDLE output = CreateFileW(path, GENERIC_READ | GENERIC_WRITE, 0, &inherited, CREATE_ALWAYS,
                                FILE_FLAG_DELETE_ON_CLOSE, NULL);
    if (output == INVALID_HANDLE_VALUE) fail_to_start();
    return output;
}

static DWORD run_game(HANDLE output) {
    static STARTUPINFOW start = {.cb = sizeof start, .dwFlags = STARTF_USESTDHANDLES};
    static PROCESS_INFORMATION game;
    start.hStdOutput = start.hStdError = output;
    const WCHAR *parts[] = {
        L"\"", python, L"\" -X utf8 -m client ", PathGetArgsW(GetCommandLineW()),
    };
    for (size_t i = 0; i < ARRAYSIZE(parts); i++) StrCatBuffW(command, parts[i], LONGEST_COMMAND);
    if (!CreateProcessW(python, command, NULL, NULL, TRUE, CREATE_NO_WINDOW, NULL, NULL, &start,
                        &game)) {
        fail_to_start();
    }
    DWORD status = 1;
    WaitForSingleObject(game.hProcess, INFINITE);
    GetExitCodeProcess(game.hProcess, &status);
    return status;
}

// A crash may leave no words, and then its status is the only clue.
static const WCHAR *last_words(HANDLE output, DWORD status) {
    static char bytes[LAST_BYTES];
    static WCHAR words[LAST_BYTES + 1];
    DWORD size = GetFileSize(output, NULL), count = 0;
    SetFilePointer(output, size > LAST_BYTES ? size - LAST_BYTES : 0, NULL, FILE_BEGIN);
    ReadFile(output, bytes, LAST_BYTES, &count, NULL);
    if (!MultiByteToWideChar(CP_UTF8, 0, bytes, count, words, LAST_BYTES)) {
        wsprintfW(words, L"0x%08X", status);
    }
    return words;
}

void wWinMainCRTStartup(void) {
    find_python();
    HANDLE output = open_output();
    DWORD status = run_game(output);
    if (status) {
        fail(L"Ojama has stopped. Ctrl+C copies this message.",
             L"Ojamaが停止しました。Ctrl+Cでこのメッセージをコピーできます。", last_words(output, status));
    }
    ExitProcess(0);
}
