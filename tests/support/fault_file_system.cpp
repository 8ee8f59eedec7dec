#include "tests/support/fault_file_system.h"

#include <QDir>
#include <QFile>

namespace skein::test {

void FaultFileSystem::arm(Fault fault, int step)
{
    m_fault = fault;
    m_stepsLeft = step;
}

void FaultFileSystem::losePower()
{
    for (; !m_unsynced.empty(); m_unsynced.pop_back()) {
        const auto& [path, before] = m_unsynced.back();
        if (!QFile::remove(path))
            QDir(path).removeRecursively();
        if (before)
            std::ignore = real().write(path, *before, WriteMode::CreateNew);
    }
}

Status FaultFileSystem::step(const QString& path, bool needsRoom)
{
    if (!m_stepsLeft)
        return {};
    const int left = (*m_stepsLeft)--;
    const bool fails =
        left == 0 || (left < 0 && (m_fault == Fault::Crash || (m_fault == Fault::FullDisk && needsRoom)));
    return fails ? Status(fileError(path, std::make_error_code(std::errc::no_space_on_device))) : Status();
}

void FaultFileSystem::noteNameChange(const QString& path)
{
    const auto before = real().readAll(path, SIZE_MAX);
    m_unsynced.emplace_back(path, before ? std::optional(*before) : std::nullopt);
}

Status FaultFileSystem::read(const QString& path, qint64 offset, size_t length, std::string& out)
{
    return real().read(path, offset, length, out);
}

Status FaultFileSystem::write(const QString& path, std::string_view bytes, WriteMode mode)
{
    const std::lock_guard lock(m_mutex);
    const bool isTheStep = m_stepsLeft == 0;
    Status allowed = step(path, true);
    if (!allowed && !isTheStep)
        return allowed;
    if (!exists(path))
        noteNameChange(path);
    SKEIN_TRY(real().write(path, allowed ? bytes : bytes.substr(0, bytes.size() * 2 / 3), mode));
    return allowed;
}

Status FaultFileSystem::truncate(const QString& path, qint64 size)
{
    const std::lock_guard lock(m_mutex);
    SKEIN_TRY(step(path, false));
    return real().truncate(path, size);
}

Status FaultFileSystem::rename(const QString& from, const QString& to, bool replace)
{
    const std::lock_guard lock(m_mutex);
    SKEIN_TRY(step(to, false));
    noteNameChange(from);
    noteNameChange(to);
    return real().rename(from, to, replace);
}

Status FaultFileSystem::remove(const QString& path)
{
    const std::lock_guard lock(m_mutex);
    SKEIN_TRY(step(path, false));
    noteNameChange(path);
    return real().remove(path);
}

Status FaultFileSystem::makeDirectory(const QString& path, bool isPrivate)
{
    const std::lock_guard lock(m_mutex);
    SKEIN_TRY(step(path, true));
    SKEIN_TRY(real().makeDirectory(path, isPrivate));
    m_unsynced.emplace_back(path, std::nullopt);
    return {};
}

Status FaultFileSystem::syncDirectory(const QString& path)
{
    const std::lock_guard lock(m_mutex);
    SKEIN_TRY(step(path, false));
    std::erase_if(m_unsynced, [&](const auto& change) { return parentOf(change.first) == path; });
    return {};
}

} // namespace skein::test
