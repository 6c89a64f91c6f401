// Kinds of dtypes, their promotion, and formats.
#include "opdev/common_types.h"

namespace op {
constexpr DataType u1 = ge::DT_UINT8;
constexpr DataType i1 = ge::DT_INT8;
constexpr DataType i2 = ge::DT_INT16;
constexpr DataType i4 = ge::DT_INT32;
constexpr DataType i8 = ge::DT_INT64;
constexpr DataType f2 = ge::DT_FLOAT16;
constexpr DataType f4 = ge::DT_FLOAT;
constexpr DataType f8 = ge::DT_DOUBLE;
constexpr DataType c2 = ge::DT_COMPLEX32;
constexpr DataType c4 = ge::DT_COMPLEX64;
constexpr DataType c8 = ge::DT_COMPLEX128;
constexpr DataType b1 = ge::DT_BOOL;
constexpr DataType bf = ge::DT_BF16;
constexpr DataType ud = ge::DT_UNDEFINED;
constexpr uint32_t kDataTypeSizeBitOffset = 1000;

const char* __listed_types(const DataType* types, size_t count);
inline ge::AscendString ToString(DataType type) { return ge::TypeUtils::DataTypeName(type); }
inline ge::AscendString ToString(const std::initializer_list<DataType>& types) { return __listed_types(types.begin(), types.size()); }
inline DataType ToDataType(const std::string& name) { return ge::TypeUtils::SerialStringToDataType(name); }
constexpr DataType ToOpDataType(aclDataType type) { return type == ACL_DT_UNDEFINED ? ge::DT_UNDEFINED : (DataType)type; }
inline aclDataType ToAclDataType(DataType type) { return type == ge::DT_UNDEFINED ? ACL_DT_UNDEFINED : (aclDataType)type; }

inline bool CheckType(DataType type, const std::initializer_list<DataType>& allowed)
{
    for (DataType each : allowed) if (each == type) return true;
    return false;
}
inline bool IsComplexType(DataType type) { return type == c2 || type == c4 || type == c8; }
inline bool IsFloatingType(DataType type)
{
    return type == f2 || type == f4 || type == f8 || type == bf || (type >= ge::DT_HIFLOAT8 && type <= ge::DT_FLOAT4_E1M2);
}
inline bool IsIntegralType(DataType type) { return type >= i1 && type <= ge::DT_UINT64; }
inline bool IsIntegralType(DataType type, bool withBool) { return IsIntegralType(type) || (withBool && type == b1); }
inline bool IsRealNumberType(DataType type) { return IsFloatingType(type) || IsIntegralType(type); }
inline bool CanCast(DataType from, DataType to)
{
    return (IsComplexType(to) || !IsComplexType(from)) && !(IsFloatingType(from) && IsIntegralType(to)) && (from == b1 || to != b1);
}
DataType PromoteType(DataType left, DataType right);
// In bytes, or for a type narrower than a byte 1000 plus its bits.
inline size_t TypeSize(DataType type) { return ge::GetSizeByDataType(type) > 0 ? ge::GetSizeByDataType(type) : 16; }
inline int64_t CalcShapeBytes(int64_t count, DataType type, bool = false) { return ge::GetSizeInBytes(count, type); }

bool IsPrivateFormat(Format format);
inline ge::AscendString ToString(Format format) { return ge::TypeUtils::FormatName((Format)(format & 0xff)); }
inline Format ToFormat(const std::string& name) { return ge::TypeUtils::SerialStringToFormat(name); }
inline Format ToOpFormat(aclFormat format) { return format == ACL_FORMAT_UNDEFINED ? ge::FORMAT_MAX : (Format)format; }
inline aclFormat ToAclFormat(Format format) { return format == ge::FORMAT_MAX ? ACL_FORMAT_UNDEFINED : (aclFormat)format; }
inline int32_t GetPrimaryFormat(int32_t format) { return ge::GetPrimaryFormat(format); }
inline Format GetPrimaryFormat(Format format) { return (Format)ge::GetPrimaryFormat(format); }
inline int32_t GetSubFormat(int32_t format) { return ge::GetSubFormat(format); }
inline int32_t GetSubFormat(Format format) { return ge::GetSubFormat(format); }
inline bool HasSubFormat(int32_t format) { return ge::HasSubFormat(format); }
inline bool HasC0Format(int32_t format) { return ge::HasC0Format(format); }
inline int64_t GetC0Format(int32_t format) { return ge::GetC0Value(format); }
inline Format GetFormatFromSub(int32_t primary, int32_t sub) { return (Format)ge::GetFormatFromSub(primary, sub); }
}
