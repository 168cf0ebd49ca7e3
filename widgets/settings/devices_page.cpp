#include "settings/devices_page.h"

#include "common/background.h"
#include "common/record_list.h"
#include "common/wording.h"
#include "remote/device_name.h"
#include "settings/form.h"
#include "start/machine_view.h"
#include "workers/worker_list.h"

#include <QBoxLayout>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>

namespace warpsmith::ui {

DevicesPage::DevicesPage(StoredSettings& settings, WorkerOptions worker, Background& background)
    : settings_(settings), worker_(std::move(worker)), background_(background),
      rows_(new RowsModel(
          {tr("Device"), tr("What it is"), tr("Architecture"), tr("SMs"), tr("Times")}, this)),
      list_(new RecordList("devices", rows_, 1)), note_(noteLabel()),
      devices_(new QLineEdit(devicesText(settings.devices))), problem_(noteLabel(Tone::Bad)),
      tested_(new WorkerList("testedDevices")), python_(new FindingsList("pythonFindings")) {
    list_->setAccessibleName(tr("The default device"));
    list_->setPlaceholder(tr("Looking for devices…"));
    connect(list_, &RecordList::picked, this, [this](int row) {
        settings_.devices.front() = names_.at(row);
        devices_->setText(devicesText(settings_.devices));
        problem_->hide();
    });
    note_->setObjectName("devicesNote");
    QLabel* heading = headingLabel(tr("The de&fault device, for what you open next"));
    heading->setBuddy(list_);

    devices_->setObjectName("defaultDevices");
    devices_->setPlaceholderText(
        QStringLiteral("gpu:0; ssh://HOST/gpu:0-3; slurm:partition=gpu,workers=4"));
    devices_->setToolTip(tr("auto, gpu, gpu:N, emulator, emulator:NAME, ssh://HOST or slurm. For "
                            "several workers, part the devices with semicolons."));
    connect(devices_, &QLineEdit::editingFinished, this, &DevicesPage::takeDevices);
    QLabel* devicesHeading = headingLabel(tr("Or &several, here, over ssh or under Slurm"));
    devicesHeading->setBuddy(devices_);
    QPushButton* test = namedButton("testDevices", tr("&Test them"));
    connect(test, &QPushButton::clicked, this, &DevicesPage::testDevices);
    auto* devicesRow = new QHBoxLayout;
    devicesRow->addWidget(devices_, 1);
    devicesRow->addWidget(test);
    problem_->setObjectName("devicesProblem");
    problem_->hide();
    tested_->setAccessibleName(tr("What the test found"));
    tested_->hide();

    QLineEdit* interpreter =
        textField("defaultPython", settings_.python, tr("Find one that has PyTorch"));
    QLabel* pythonHeading = headingLabel(tr("&Python, for PyTorch and Triton tasks"));
    pythonHeading->setBuddy(interpreter);
    QPushButton* check = namedButton("checkPython", tr("C&heck it"));
    connect(check, &QPushButton::clicked, this, &DevicesPage::checkPython);
    python_->setAccessibleName(tr("What that Python has"));
    python_->setPlaceholder(
        tr("Name an interpreter or a virtual environment, and check what it has."));
    auto* row = new QHBoxLayout;
    row->addWidget(interpreter, 1);
    row->addWidget(check);

    auto* layout = new QVBoxLayout(this);
    layout->addWidget(heading);
    layout->addWidget(list_, 1);
    layout->addWidget(note_);
    layout->addWidget(devicesHeading);
    layout->addLayout(devicesRow);
    layout->addWidget(tested_, 1);
    layout->addWidget(problem_);
    layout->addWidget(pythonHeading);
    layout->addLayout(row);
    layout->addWidget(python_, 1);
}

DevicesPage::~DevicesPage() {
    listing_.request_stop();
    checking_.request_stop();
    endTest();
}

bool DevicesPage::takeDevices() {
    WorkerOptions worker;
    setDeviceNames(worker, devicesIn(devices_->text()));
    try {
        workerNames(worker);
    } catch (const Error& error) {
        problem_->setText(tr("The devices are not changed: %1").arg(qs(error.what())));
        problem_->show();
        return false;
    }
    problem_->hide();
    settings_.devices = deviceNames(worker);
    const auto row = std::ranges::find(names_, worker.device);
    list_->mark(row == names_.end() ? std::nullopt
                                    : std::optional(static_cast<int>(row - names_.begin())));
    return true;
}

/// Starts one worker for each different device, and ends them once all have answered.
void DevicesPage::testDevices() {
    endTest();
    if (!takeDevices()) {
        return;
    }
    WorkerOptions worker = worker_;
    worker.python = settings_.python;
    setDeviceNames(worker, settings_.devices);
    std::vector<std::string> names;
    for (const std::string& name : workerNames(worker)) {
        if (std::ranges::count(names, name) == 0) {
            names.push_back(name);
        }
    }
    setDeviceNames(worker, names);
    pool_ = std::make_shared<WorkerPool>(worker);
    watching_ = pool_->watch([&background = background_, guard = QPointer<QObject>(this),
                              this](std::size_t, const WorkerReport&) {
        background.post(guard, [this] { followTest(); });
    });
    pool_->start();
    tested_->show();
}

void DevicesPage::followTest() {
    if (!pool_) {
        return;
    }
    const std::vector<WorkerReport> reports = pool_->reports();
    tested_->setReports(reports);
    const auto failed =
        std::ranges::find(reports, WorkerReport::State::Failed, &WorkerReport::state);
    if (failed != reports.end()) {
        problem_->setText(tr("%1: %2").arg(qs(failed->name), qs(failed->detail)));
        problem_->show();
    }
    if (std::ranges::all_of(reports, [](const WorkerReport& report) {
            return report.up() || report.state == WorkerReport::State::Failed;
        })) {
        endTest();
    }
}

void DevicesPage::endTest() {
    watching_.reset();
    if (pool_) {
        pool_->close();
        background_.run([pool = std::move(pool_)] {});
    }
}

void DevicesPage::showEvent(QShowEvent*) {
    if (std::exchange(looked_, true)) {
        return;
    }
    background_.run(
        this,
        [this, worker = worker_, stop = listing_.get_token()]() -> Background::Delivery {
            return [this, devices = doctor::listDevices(worker, stop)] { list(devices); };
        },
        [this](const QString& message) {
            list({});
            note_->setText(message);
        });
}

void DevicesPage::list(const std::vector<doctor::NamedDevice>& devices) {
    names_ = {"auto"};
    std::vector<RowsModel::Row> rows{{{{QStringLiteral("auto")},
                                       {tr("A GPU if there is one; otherwise the emulator")},
                                       {},
                                       {},
                                       {}}}};
    for (const auto& [name, info] : devices) {
        onGpu_ = onGpu_ || info.kind == DeviceKind::Gpu;
        names_.push_back(name);
        rows.push_back({{{qs(name)},
                         {qs(info.name)},
                         {qs(nativeArchitecture(info))},
                         {.text = QString::number(info.multiprocessors), .figure = true},
                         {info.estimated ? tr("estimated") : tr("measured")}},
                        qs(info.counterProblem)});
    }
    const std::string& first = settings_.devices.front();
    const auto chosen = static_cast<int>(std::ranges::find(names_, first) - names_.begin());
    if (chosen == std::ssize(names_)) {
        const DeviceName parsed = parseDeviceName(first);
        const bool listable = !parsed.remote() && parsed.workers.size() == 1;
        names_.push_back(first);
        rows.push_back(
            {{{qs(first)},
              listable ? Cell{tr("Not found now"), Tone::Warning} : Cell{tr("Test it below")},
              {},
              {},
              {}}});
    }
    rows_->setRows(std::move(rows));
    list_->mark(chosen);
    note_->setText(onGpu_ ? tr("An emulated GPU checks and counts on the CPU, and estimates times.")
                          : tr("No GPU was found. An emulated one checks and counts on the CPU, "
                               "and estimates times."));
}

void DevicesPage::checkPython() {
    checking_.request_stop();
    checking_ = {};
    python_->setFindings({});
    python_->setPlaceholder(tr("Asking Python, which takes some seconds…"));
    background_.run(
        this,
        [this, python = settings_.python, onGpu = onGpu_,
         stop = checking_.get_token()]() -> Background::Delivery {
            return [this, stop, findings = doctor::examinePython(python, onGpu, stop)] {
                if (!stop.stop_requested()) {
                    python_->setFindings(findings);
                }
            };
        },
        [this](const QString& message) {
            python_->setFindings({{"python", false, message.toStdString()}});
        });
}

} // namespace warpsmith::ui
