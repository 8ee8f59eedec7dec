#pragma once

#include "ui/main_window.h"
#include "ui/theme.h"

#include <QApplication>
#include <QSettings>

namespace skein {

inline void runUntil(const std::function<bool()>& isDone)
{
    while (!isDone())
        QApplication::processEvents(QEventLoop::WaitForMoreEvents);
}

/// The real window, shown at the size that docs/performance.md states.
inline std::unique_ptr<MainWindow> showBenchWindow()
{
    QApplication::setOrganizationName("skein");
    QSettings().setValue("author", "Benchmark");
    theme::install();
    auto window = std::make_unique<MainWindow>();
    window->resize(1600, 1000);
    window->show();
    return window;
}

} // namespace skein
