#include "ui/widgets/task_dialog.h"

#include "ui/widgets/plain_widgets.h"

#include <QBoxLayout>
#include <QProgressBar>

namespace skein {

TaskDialog::TaskDialog(QWidget& parent, const QString& title) : QDialog(parent.window())
{
    setObjectName("taskDialog");
    setWindowTitle(QStringLiteral("Skein"));
    setMinimumWidth(380);
    QProgressBar* bar = progressBar(0);
    QPushButton* cancel = pushButton("cancel", QObject::tr("Cancel"), [this] { reject(); });
    cancel->setAutoDefault(false);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(20, 18, 20, 16);
    layout->setSpacing(12);
    layout->addWidget(wrappedLabel(title, "strong"));
    layout->addWidget(bar);
    layout->addWidget(cancel, 0, Qt::AlignRight);

    connect(&m_ticker, &QTimer::timeout, this, [this, bar] {
        bar->setValue(int(m_job.fraction() * 100));
        m_ticker.setInterval(100);
        if (!isVisible())
            open();
    });
    connect(this, &QDialog::finished, this, [this] {
        m_ticker.stop();
        m_job.cancel();
        deleteLater();
    });
    m_ticker.start(300);
}

} // namespace skein
